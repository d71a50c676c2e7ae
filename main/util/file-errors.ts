import { getSystemErrorMap } from 'node:util';
import { CrawldeckError, messageOf } from '../../shared/problem.ts';
import { OUT_OF_SPACE } from '../../shared/system-errors.ts';

/** "permission denied" rather than "EACCES: permission denied, open '...'". */
export function systemMessage(error: unknown): string {
  const { errno } = error as NodeJS.ErrnoException;
  return (errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1]) ?? messageOf(error);
}

export function explainWriteError(error: unknown, folder: string): CrawldeckError {
  if (error instanceof CrawldeckError) return error;
  if (OUT_OF_SPACE.test((error as NodeJS.ErrnoException).code ?? ''))
    return new CrawldeckError('disk-full', { folder });
  return new CrawldeckError('folder-unwritable', { folder, detail: systemMessage(error) });
}
