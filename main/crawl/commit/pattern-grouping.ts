import type { Discovery } from '../../model/batch.ts';
import { extensionOf } from '../../url/shapes.ts';

/** The pattern with `{name}` for its last part, if that part has both a word and a number, date or token. */
export function withoutLastWord(pattern: string): string | undefined {
  const [, folder, leaf = '', slash] = /^([^?]*\/)([^/?]*\{(?:n|date|id)\}[^/?]*)(\/?)$/.exec(pattern) ?? [];
  const extension = extensionOf(leaf);
  const words = leaf.slice(0, leaf.length - extension.length).replace(/\{\w+\}/g, '');
  return /[a-z]{2}|%/i.test(words) ? `${folder}{name}${extension}${slash}` : undefined;
}

/**
 * `page-2` names a kind of page, but `seoul-1841` only one, and a pattern for each such page would bury the Frontier
 * screen. The word stays only where the linking page is of the same pattern, or links to a second URL of it.
 */
export class PatternGrouping {
  private readonly firstOfPattern = new Map<string, Discovery>();

  assign(discovery: Discovery, referrerPattern: () => string): void {
    const { pattern, referrerId } = discovery;
    const wider = withoutLastWord(pattern);
    if (wider === undefined || pattern === referrerPattern()) return;
    const first = this.firstOfPattern.get(`${referrerId} ${pattern}`);
    if (first) {
      first.pattern = pattern;
      return;
    }
    this.firstOfPattern.set(`${referrerId} ${pattern}`, discovery);
    discovery.pattern = wider;
  }
}
