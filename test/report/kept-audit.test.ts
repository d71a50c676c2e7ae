import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Policy } from '../../main/crawl/admission/policy.ts';
import { CrawlScope } from '../../main/crawl/admission/scope.ts';
import { auditOf } from '../../main/report/audit/audit.ts';
import { CrawlFolder } from '../../main/store/crawl-folder.ts';
import { crawl } from '../support/crawl.ts';
import { scratchFolder } from '../support/folders.ts';
import { linksTo, serveSite } from '../support/site.ts';

test('an audit is kept for ten minutes from its end, however long it took', async () => {
  const site = await serveSite({ '/': linksTo('/gone') });
  const folder = new CrawlFolder((await crawl(site.url(), {}, { folder: scratchFolder() })).id);
  const [config, reader] = [folder.readConfig(), folder.openReader()];
  onTestFinished(() => reader.close());

  const now = performance.now.bind(performance);
  let skippedMs = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + skippedMs);
  onTestFinished(() => clock.mockRestore());
  // The cache reads the clock at most once a millisecond.
  const skip = (minutes: number) => sleep(5, (skippedMs += minutes * 60_000));
  const certificates = () => skip(30).then(() => []);
  const views = { ...reader.views, audit: { ...reader.views.audit, certificates } };
  const source = { views, policy: new Policy(config, [], new CrawlScope(await reader.views.roots())) };

  const first = await auditOf(source);
  await skip(9);
  expect(await auditOf(source)).toBe(first);
  await skip(11);
  expect(await auditOf(source)).not.toBe(first);
});
