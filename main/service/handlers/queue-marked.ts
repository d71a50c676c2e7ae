import type { CrawlSettings } from '../../../shared/settings.ts';
import type { UrlUpdate } from '../../model/batch.ts';
import type { Mark, MarkedUrl } from '../../report/missed-storage.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';

const URLS_PER_BATCH = 1000;

/** Queues the URLs with these marks again, and returns how many. Their captures stay in use meanwhile. */
export function queueMarked(
  writer: CrawlWriter,
  marks: readonly Mark[],
  isWanted: (url: MarkedUrl) => boolean = () => true,
): Promise<number> {
  return writer.runRowJob(async () => {
    let queued = 0;
    for (const mark of marks) {
      for (let after: number | undefined = 0; after !== undefined;) {
        const urls: MarkedUrl[] = await writer.store.views.marked(mark, after, URLS_PER_BATCH);
        const updates = urls
          .filter(isWanted)
          .map(({ id }): UrlUpdate => ({ id, verdict: { state: 'queued' }, attempts: 0, notBefore: 0 }));
        if (updates.length > 0) await writer.write({ updates });
        queued += updates.length;
        after = urls[URLS_PER_BATCH - 1]?.id;
      }
    }
    return queued;
  });
}

/** Queues the URLs that the settings before this change had kept from being read in full. */
export async function queueMended(writer: CrawlWriter, before: CrawlSettings): Promise<void> {
  const { settings } = writer.policy;
  const hasGrown = (list: 'linkRule' | 'allowPost' | 'allowClicks'): boolean =>
    settings[list].some((entry) => !before[list].includes(entry));
  const renders = before.render === 'off' && settings.render !== 'off';
  const isMended: Partial<Record<Mark, boolean>> = {
    'script-links': renders || hasGrown('linkRule'),
    'script-shell': renders,
    'loads-content': renders,
    'post-wanted': hasGrown('allowPost'),
    'clicks-withheld': hasGrown('allowClicks') || hasGrown('linkRule'),
    'too-large': settings.maxBytes > before.maxBytes,
  };
  const marks = (Object.keys(isMended) as Mark[]).filter((mark) => isMended[mark]);
  if (marks.length > 0) await queueMarked(writer, marks);
}
