import type { Detection } from '../../../shared/rules.ts';
import { parsePattern, REPEATS, REST } from '../../url/pattern.ts';
import { splitUrl } from '../../url/shapes.ts';
import type { Dossier } from './dossier.ts';
import { Fact, type HostMemory } from './memory/host-memory.ts';
import type { Visit } from './scene.ts';
import { patternCovering, patternOf } from './url/patterns.ts';
import { placeOf } from './url/place.ts';
import { hasViewWord } from './views/view.ts';
import type { Bearing } from './yield/bearing.ts';

/** The examples that the operator is shown. */
export const MOST_SAMPLES = 5;
const ARTICLE_WORDS = 12;
/** In these every page seems to pay. */
const SEEMING = new Set(['generated-space', 'endless-hosts', 'doubtful']);
/** In these the real pages share the trap's own pattern. */
const INTERWOVEN = new Set([
  'endless-pager',
  'near-copies',
  'session-token',
  'idle-parameter',
  'endless-response',
  'folder-cycle',
  'catch-all',
]);

/** An article has a heading of its own over new sentences, or over those that its list has shown in advance. */
export function noteArticle(memory: HostMemory, { place, content, offspring }: Visit, bearing: Bearing): void {
  if (!content || bearing.looping) return;
  if (bearing.dated) {
    // A date has no words for a heading, and the first of its kind brings the template.
    const isLater = (memory.patterns.get(place.patternId)?.fetched ?? 0) > 1;
    if (isLater && content.fresh.body >= ARTICLE_WORDS) memory.note(Fact.article, place.id);
    return;
  }
  if (!content.fresh.headings) return;
  const isLeaf = offspring.length === 0 && !bearing.recombined && content.words >= ARTICLE_WORDS;
  if (isLeaf || content.fresh.body >= ARTICLE_WORDS) memory.note(Fact.article, place.id);
}

/** A trap's first page pays with its template, and is no more real for that. */
function isReal(memory: HostMemory, { kind }: Dossier, id: number, key: string): boolean {
  if (kind !== 'views' && memory.recall(Fact.article, id)) return true;
  if (!memory.recall(Fact.paid, id)) return false;
  const place = placeOf(key);
  if (place.repeats && !memory.patterns.get(place.patternId)?.run) return true;
  if (INTERWOVEN.has(kind) || !(place.dated || place.repeats || place.parameters.length > 0)) return true;
  const { paid = 0, fetched = 0 } = memory.patterns.get(place.patternId) ?? {};
  if (kind === 'views') return paid > 1 && !hasViewWord(memory, place);
  return paid * (kind === 'calendar' && place.dated ? 2 : 4) > fetched;
}

/** From wide to narrow. */
function candidates({ hints, pattern, examples, kind }: Dossier): string[] {
  // A token's next value is another, so no part of this trap is worth a rule.
  if (kind === 'session-token') return [pattern];
  const cycles = kind === 'folder-cycle' || kind === 'catch-all';
  const repeating = cycles && pattern.endsWith(REST) && !pattern.includes('?') ? [pattern.replace(REST, REPEATS)] : [];
  const [first = ''] = examples;
  const { host, segments, parameters } = splitUrl(first);
  const byParameter = parameters.map(([name]) =>
    examples.filter((key) => splitUrl(key).parameters.some(([other]) => other === name)),
  );
  const deeper = pattern.endsWith(`/${REST}`)
    ? [1, 2].map((levels) => pattern.replace(REST, '{name}/'.repeat(levels) + REST))
    : [];
  const folder = cycles && segments.length > 1 ? [`${host}/${segments.slice(0, -1).join('/')}/${REST}`] : [];
  return [
    ...hints,
    ...repeating,
    pattern,
    ...deeper,
    ...byParameter.map(patternCovering),
    ...folder,
    ...examples.map(patternOf),
  ];
}

/** What every URL that a rule takes must contain after its host, which is quick to test. */
function longestLiteral(rule: string): string {
  const literals = rule.slice(rule.indexOf('/')).split(/\{[^}]*\}|[?&=]/);
  return literals.reduce((longest, literal) => (literal.length > longest.length ? literal : longest));
}

export type Suggestion = Pick<Detection, 'suggestedRule' | 'takesRealPages'>;

function wholeTrap({ kind, pattern, examples, evidence: { name } }: Dossier): string {
  const parameter = kind === 'session-token' && typeof name === 'string' && /^;?([\w.-]+)$/.exec(name)?.[1];
  return parameter && examples.every((key) => key.includes(`${parameter}=`)) ? `param:${parameter}` : pattern;
}

/** The widest rule that takes most of a trap and none of the real pages met so far; failing that, one for all of it. */
export function suggestRule(memory: HostMemory, dossier: Dossier): Suggestion {
  if (SEEMING.has(dossier.kind)) return { suggestedRule: dossier.pattern };
  const pages = memory.addresses.entries();
  const samples = dossier.examples.slice(0, MOST_SAMPLES);
  const harmless = [...new Set(candidates(dossier))].find((rule) => {
    const pattern = parsePattern(rule);
    if (!pattern || samples.filter((key) => pattern.matches(key)).length * 2 < samples.length) return false;
    const literal = longestLiteral(rule);
    return !pages.some(
      ([id, key]) => key.includes(literal) && pattern.matches(key) && isReal(memory, dossier, id, key),
    );
  });
  return harmless ? { suggestedRule: harmless } : { suggestedRule: wholeTrap(dossier), takesRealPages: true };
}
