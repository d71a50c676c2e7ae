import type { Facts } from '../../../shared/codes/phrases.ts';
import type { UnreadReason } from '../../../shared/codes/reasons.ts';

/** A file that cannot be read, with the reason that its URL gets. */
export class UnreadError extends Error {
  constructor(
    readonly reason: UnreadReason,
    message: string,
    readonly evidence: Facts = { detail: message },
  ) {
    super(message);
  }
}

export const damaged = (what: string): UnreadError => new UnreadError('unreadable', `it is damaged: ${what}`);
export const nestedTooDeeply = (): UnreadError => new UnreadError('unreadable', 'it is nested too deeply');
export const encrypted = (): UnreadError => new UnreadError('encrypted', 'it is encrypted', {});

export const unsupported = (format: string): UnreadError =>
  new UnreadError('unsupported-format', `${format} is not read`, { format });

/** A read past the end of a record, or a library's own error, means that the file is damaged. */
export function asUnread(error: unknown): UnreadError {
  if (error instanceof UnreadError) return error;
  const { message, code } = error as NodeJS.ErrnoException;
  return damaged(/OUT_OF_(?:RANGE|BOUNDS)/.test(code ?? '') ? 'a record is cut short' : String(message).slice(0, 200));
}
