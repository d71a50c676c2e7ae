import { describeTrap, nameTrap } from '../../../shared/codes/traps.ts';
import type { PatternRow } from '../../../shared/progress.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import { needsReview } from '../../../shared/trap-standing.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';

export { needsReview };

export function trapName({ kind }: TrapRow): string {
  return nameTrap(kind, language());
}

export function trapSummary({ kind, evidence }: TrapRow): string {
  return decodeAndSanitize(describeTrap(kind, evidence, language()));
}

/** A pattern up to its first variable part: `a.org/files/` for `a.org/files/{...}`. */
const prefixOf = (pattern: string): string => pattern.replace(/[{*?].*/s, '');

/**
 * The unreviewed trap that a pattern belongs to: the one with the same pattern or, if the pattern has held URLs,
 * the one with the longest matching prefix.
 */
export function findTrap({ host, pattern, counts }: PatternRow, traps: TrapRow[]): TrapRow | undefined {
  const open = traps.filter((trap) => trap.host === host && needsReview(trap));
  const own = open.find((trap) => trap.pattern === pattern);
  if (own || counts.held === 0) return own;
  const above = open.filter((trap) => pattern.startsWith(prefixOf(trap.pattern)));
  return above.toSorted((a, b) => prefixOf(b.pattern).length - prefixOf(a.pattern).length)[0];
}
