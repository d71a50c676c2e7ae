import { isStoreAddress } from '../../shared/cluster.ts';
import type { ServiceContext } from './runs/coordinator.ts';

/**
 * Brings the rows of the library's folders into line with their blacklists, where a kill has left them behind. The
 * window has no button to repeat the removal of a rule that it no longer lists. Never rejects.
 */
export async function catchUpWithRules({ library, readers, writers }: ServiceContext): Promise<void> {
  async function catchUp(crawl: string): Promise<void> {
    const isBehind = await readers.read(
      crawl,
      async ({ views, policy, location }) =>
        (await views.notes()).blacklistApplied !== policy.digests.blacklist && !location.isLocked(),
    );
    if (isBehind) await writers.command('reloadRules', { crawl }, (writer) => writer.reconcile());
  }
  try {
    for (const crawl of library.crawls()) if (!isStoreAddress(crawl)) await catchUp(crawl).catch(() => undefined);
  } catch {
    // What cannot be read is reported where it is listed.
  }
}
