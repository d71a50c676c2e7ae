import { expect, test } from 'vitest';
import { lacksDesktop } from '../support/needs.ts';
import { linksTo, page as html, prose, serveSite } from '../support/site.ts';
import {
  button,
  closeDialog,
  confirmBlock,
  DELAY_LABEL,
  E2E_OPTIONS,
  eventually,
  field,
  goTo,
  inspect,
  openWindow,
  phase,
  startCrawl,
} from './operator.ts';

test.skipIf(lacksDesktop())(
  'a page is fetched from the inspector of a finished crawl, and each step is undone',
  E2E_OPTIONS,
  async () => {
    const other = await serveSite({ '/article': html('Article', prose('article'), '/more'), '*': linksTo() });
    const site = await serveSite({
      '/': linksTo('/about', other.url('/article')),
      '/about': linksTo(),
      '/busy': { status: 429, headers: { 'retry-after': '7200' } },
    });
    const { page } = await openWindow();
    await startCrawl(page, site.url());
    await phase(page, 'Finished');

    const inspector = await inspect(page, other.url('/article'));
    await button(inspector, 'Add as a root').click();
    await page.getByText('1 URL will be fetched.').waitFor();
    await button(page, 'Cancel').click();
    await button(inspector, 'Fetch this page').click();
    await inspector.getByRole('heading', { name: 'Article' }).waitFor();
    expect(other.pageRequests).toEqual(['/article']);
    await closeDialog(page);
    await button(page, 'Undo').click();
    await page.getByText(/^Undone: Fetch/).waitFor();

    await goTo(page, 'Blacklist');
    await button(page, 'Add a rule').click();
    await field(page, 'Rule').fill('/about');
    await page.getByText('Matches 1 URL').waitFor();
    await button(page.getByRole('dialog'), 'Block').click();
    await button(page, 'Edit the note of /about').click();
    await field(page.getByRole('dialog'), 'Note').fill('Out of date');
    await button(page, 'Save').click();
    await page.getByRole('table').getByText('Out of date').waitFor();
    await button(page, 'Add a rule').click();
    await field(page, 'Rule').fill('/about');
    await page.getByText('1 blocked already').waitFor();
    await button(page.getByRole('dialog'), 'Block').click();
    expect(await button(page.getByRole('status').filter({ hasText: 'is blocked already' }), 'Undo').count()).toBe(0);

    await goTo(page, 'Settings');
    await field(page, 'More roots').fill(other.url('/more'));
    await button(page, 'Add roots').click();
    const remove = button(page, `Remove the root ${other.url('/more')}`);
    await remove.waitFor();
    await remove.click();
    await eventually(() => remove.count()).toBe(0);

    await button(await inspect(page, site.url('/busy')), 'Fetch this page').click();
    await closeDialog(page);
    await phase(page, 'Waiting');
    await page.getByText(/^A host asked us to wait until/).waitFor();
  },
);

test.skipIf(lacksDesktop())(
  "a trap's card only points to a wider rule, and Erase names the root that it removes",
  E2E_OPTIONS,
  async () => {
    const site = await serveSite({
      '/robots.txt': { status: 404 },
      '/': linksTo('/loop/'),
      '*': html('Loop', prose('loop'), 'again/'),
    });
    const { page } = await openWindow();
    await startCrawl(page, site.url(), { [DELAY_LABEL]: '0' });
    await phase(page, 'Finished');

    const inspector = await inspect(page, site.url());
    await button(inspector, 'Erase…').click();
    await page.getByText('It also removes the root').waitFor();
    await button(page, 'Cancel').click();
    await closeDialog(page);

    await goTo(page, 'Blacklist');
    await button(page, 'Add a rule').click();
    await field(page, 'Rule').fill('127.0.0.1');
    await confirmBlock(page, { takesRoot: true });
    await goTo(page, 'Traps');
    await page.getByText(/^All \(\d+\)$/).click();
    const card = page.getByRole('article').first();
    await button(card, 'See the rule').waitFor();
    expect(await button(card, 'Undo').count()).toBe(0);
  },
);
