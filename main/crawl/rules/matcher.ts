import type { SpelledUrl } from './spelling.ts';

/** A compiled rule of any form. */
export interface Matcher {
  /** The spelling that is saved. */
  text: string;
  /** Text that every matching URL contains in one of its spellings. `RuleSet` indexes rules by it. */
  literals: string[];
  /** Part of the host name of every URL that matches. */
  host?: string;
  test(url: SpelledUrl): boolean;
}

export const longestLiteral = ({ literals }: Matcher): string =>
  literals.reduce((longest, next) => (next.length > longest.length ? next : longest), '');
