// A command saves its rules or settings first, and updates the rows after. It happens whole, not at all, or finishes
// when it is repeated.
import { isDeepStrictEqual } from 'node:util';
import { CrawldeckError, toProblem } from '../../../shared/problem.ts';
import type { CrawlWriter } from './crawl-writer.ts';

const STORAGE_FAILURES = ['disk-full', 'folder-unwritable', 'store-unreachable', 'store-refused'];

const setupOf = ({ policy, access }: CrawlWriter): unknown => [policy.config, policy.sharedBlacklist, access];

/** Runs a command and commits it. If the store fails, the command is taken back, or else its error says that it was not. */
export async function runWhole<Result>(writer: CrawlWriter, work: () => Promise<Result>): Promise<Result> {
  const before = setupOf(writer);
  try {
    const result = await work();
    if (!writer.store.broken) await writer.flush();
    return result;
  } catch (thrown) {
    await writer.flush().catch(() => undefined);
    if (writer.store.broken) await writer.takeBackEdits().catch(() => undefined);
    const error = writer.location.explain(thrown);
    const { code, facts } = toProblem(error);
    if (!STORAGE_FAILURES.includes(code) || isDeepStrictEqual(setupOf(writer), before)) throw error;
    throw new CrawldeckError('left-unfinished', { ...facts, cause: code });
  } finally {
    writer.rollback.discard();
  }
}
