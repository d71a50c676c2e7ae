import type { TrapKind } from '../../../../shared/codes/traps.ts';
import type { Detection } from '../../../../shared/rules.ts';
import { parsePattern, REPEATS, REST } from '../../../url/pattern.ts';
import { splitUrl } from '../../../url/shapes.ts';
import { patternCovering, patternOf } from '../features/patterns.ts';
import { featuresOf } from '../features/url.ts';
import { ModelPart } from './base.ts';
import type { PageViews } from './page-views.ts';
import type { Pages } from './pages.ts';
import type { Patterns } from './patterns.ts';

export const MAX_SHOWN_EXAMPLES = 5;
/** A trap's first pages are novel for their template. Past this share, the novel pages of a pattern are real. */
const MIN_REAL_SHARE = 1 / 4;
/** Traps in which every page looks novel, so that none can be told to be real. */
const ALL_LOOK_NOVEL = new Set<TrapKind>(['generated-space', 'tarpit', 'endless-hosts', 'doubtful']);
/** Traps that share their pattern with real pages. */
const MIXED_WITH_REAL = new Set<TrapKind>([
  'endless-pager',
  'near-copies',
  'session-token',
  'idle-parameter',
  'endless-response',
  'folder-cycle',
  'catch-all',
]);

export type Suggestion = Pick<Detection, 'suggestedRule' | 'takesRealPages'>;

export interface Trap extends Pick<Detection, 'pattern' | 'evidence'> {
  kind: TrapKind;
  /** URLs that it holds: the first few, then any that the pattern so far did not match. */
  examples: string[];
  /** Rules to suggest before the pattern, provided that they match no real page. */
  hints: string[];
}

/** From wide to narrow. */
function candidateRules({ hints, pattern, examples, kind }: Trap): string[] {
  // A token has another value at the next visit, so no part of this trap is worth a rule.
  if (kind === 'session-token') return [pattern];
  const cycles = kind === 'folder-cycle' || kind === 'catch-all';
  const repeating = cycles && pattern.endsWith(REST) && !pattern.includes('?') ? [pattern.replace(REST, REPEATS)] : [];
  const { host, segments, parameters } = splitUrl(examples[0] ?? '');
  const byParameter = parameters.map(([name]) =>
    patternCovering(examples.filter((key) => splitUrl(key).parameters.some(([other]) => other === name))),
  );
  const levels = pattern.endsWith(`/${REST}`) ? [1, 2] : [];
  const deeper = levels.map((count) => pattern.replace(REST, '{name}/'.repeat(count) + REST));
  const folder = cycles && segments.length > 1 ? [`${host}/${segments.slice(0, -1).join('/')}/${REST}`] : [];
  return [...hints, ...repeating, pattern, ...deeper, ...byParameter, ...folder, ...examples.map(patternOf)];
}

/** Tests many URLs against a rule. Most lack its longest literal text, which is quicker to test than the rule. */
export function matcherOf(rule: string): (key: string) => boolean {
  const pattern = parsePattern(rule);
  const literals = rule.slice(rule.indexOf('/')).split(/\{[^}]*\}|[?&=]/);
  const longest = literals.reduce((best, literal) => (literal.length > best.length ? literal : best));
  return (key) => key.includes(longest) && pattern !== undefined && pattern.matches(key);
}

function ruleForWholeTrap({ kind, pattern, examples, evidence: { name } }: Trap): string {
  const parameter = kind === 'session-token' && typeof name === 'string' && /^;?([\w.-]+)$/.exec(name)?.[1];
  return parameter && examples.every((key) => key.includes(`${parameter}=`)) ? `param:${parameter}` : pattern;
}

/** Finds the rule that a detection suggests for blocking its trap. */
export class Suggestions extends ModelPart<{ pages: Pages; patterns: Patterns; pageViews: PageViews }> {
  /** Pages that read like an article, novel or not. */
  readonly articles = this.tables.set('articles');

  /** Novel pages that were reached by their name or title, and so are no views. */
  readonly pagesOfViews = this.tables.set('pagesOfViews');

  /** The widest rule that matches half the examples and no real page met so far; or else one for the whole trap. */
  ruleFor(trap: Trap): Suggestion {
    if (ALL_LOOK_NOVEL.has(trap.kind)) return { suggestedRule: trap.pattern };
    const pages = this.host.pages.urls.entries();
    const examples = trap.examples.slice(0, MAX_SHOWN_EXAMPLES);
    const harmless = [...new Set(candidateRules(trap))].find((rule) => {
      const matches = matcherOf(rule);
      if (examples.filter(matches).length * 2 < examples.length) return false;
      return !pages.some(([id, key]) => matches(key) && this.isReal(trap, id, key));
    });
    return harmless ? { suggestedRule: harmless } : { suggestedRule: ruleForWholeTrap(trap), takesRealPages: true };
  }

  private isReal({ kind }: Trap, id: number, key: string): boolean {
    if (kind !== 'views' && this.articles.has(id)) return true;
    if (kind === 'views' && this.pagesOfViews.has(id)) return true;
    if (!this.host.pages.novel.has(id)) return false;
    const url = featuresOf(key);
    const { novel = 0, fetched = 0, redundantRun = 0 } = this.host.patterns.get(url.patternId) ?? {};
    if (url.repeats && redundantRun === 0) return true;
    if (MIXED_WITH_REAL.has(kind) || !(url.dated || url.repeats || url.parameters.length > 0)) return true;
    if (kind === 'views') return novel > 1 && !this.host.pageViews.hasViewWord(url);
    return novel > fetched * MIN_REAL_SHARE;
  }
}
