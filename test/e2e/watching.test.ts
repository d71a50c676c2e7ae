import { describe, expect, test } from 'vitest';
import { board, townSite } from '../support/board.ts';
import { lacksDesktop } from '../support/needs.ts';
import { page as article, prose, serveSite } from '../support/site.ts';
import {
  button,
  DELAY_LABEL,
  E2E_OPTIONS,
  eventually,
  field,
  openWindow,
  phase,
  searchFor,
  startCrawl,
} from './operator.ts';

describe.skipIf(lacksDesktop())('watching a site', E2E_OPTIONS, () => {
  test('a search is saved, a schedule is set, and a quick recrawl with the window closed finds a match', async () => {
    const notices = board('notices', { posts: 12 });
    const site = await serveSite(townSite(notices));
    const { app, page, service, chooseMenu } = await openWindow({ notifications: false });
    const isVisible = () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.isVisible());
    await startCrawl(page, site.url(), { [DELAY_LABEL]: '0' });
    await phase(page, 'Finished');

    await searchFor(page, 'tender');
    await button(page, 'Notify me').click();
    await button(page, 'Saved searches').click();
    await page.getByText('No new match').waitFor();

    await button(page, /^More for /).click();
    await page.getByRole('menuitem', { name: 'Schedule' }).click();
    const dialog = page.getByRole('dialog');
    await field(dialog, 'Recrawl').selectOption('On chosen days, at a set time');
    await button(dialog, 'Wed').click();
    await field(dialog, 'Time').fill('07:30');
    await field(dialog, 'What to look at').selectOption('quick');
    await dialog.getByLabel('Keep running in the tray').check();
    await button(dialog, 'Save').click();
    await dialog.waitFor({ state: 'detached' });
    const [summary] = await service.listCrawls({});
    expect(summary).toMatchObject({
      recrawlAt: { days: ['mon', 'tue', 'thu', 'fri'], time: '07:30' },
      recrawlQuick: true,
      recrawlInBackground: true,
    });

    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.close());
    await eventually(isVisible).toBe(false);
    notices.posts = 13;
    notices.replaced.set(13, article('Paving tender', prose('paving')));
    await service.recrawl({ crawl: summary!.id, quick: true });
    await eventually(() => service.listSavedSearches({ crawl: summary!.id })).toMatchObject([{ total: 1 }]);

    await chooseMenu('search');
    await eventually(isVisible).toBe(true);
    await page.getByText('1 new match for “tender”').waitFor();
    await button(page, 'Paving tender').waitFor();
    await button(page, 'Mark as read').click();
    await page.getByText('No new match').waitFor();

    site.log.length = 0;
    await chooseMenu('quick-recrawl');
    await eventually(() => site.pageRequests).toContain(notices.list);
  });
});
