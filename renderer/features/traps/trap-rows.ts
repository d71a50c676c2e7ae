import { describeTrap, nameTrap } from '../../../shared/codes/traps.ts';
import type { PatternRow } from '../../../shared/progress.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import { readable } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';

export function needsALook({ ruling, standing }: TrapRow): boolean {
  return ruling === null && standing !== 'released';
}

export function trapName({ kind }: TrapRow): string {
  return nameTrap(kind, language());
}

export function trapSummary({ kind, evidence }: TrapRow): string {
  return readable(describeTrap(kind, evidence, language()));
}

/** A pattern up to its first variable part. */
const stemOf = (pattern: string): string => pattern.replace(/[{*?].*/s, '');

/** The trap, not yet dealt with, that a pattern belongs to: its own, or the narrowest above it that holds its URLs. */
export function trapOver({ host, pattern, counts }: PatternRow, traps: TrapRow[]): TrapRow | undefined {
  const open = traps.filter((trap) => trap.host === host && needsALook(trap));
  const own = open.find((trap) => trap.pattern === pattern);
  if (own || counts.held === 0) return own;
  const above = open.filter((trap) => pattern.startsWith(stemOf(trap.pattern)));
  return above.toSorted((a, b) => stemOf(b.pattern).length - stemOf(a.pattern).length)[0];
}
