import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { lacksDesktop } from '../support/needs.ts';
import { page as html, serveSite } from '../support/site.ts';
import {
  button,
  closeDialog,
  confirmBlock,
  count,
  DELAY_LABEL,
  E2E_OPTIONS,
  eventually,
  field,
  goTo,
  inspect,
  openWindow,
  phase,
  resultTitles,
  searchFor,
  startCrawl,
} from './operator.ts';
import { article, chapters, requestsUnder, serveHarbour } from './sites.ts';

describe.skipIf(lacksDesktop())('a job from start to end', E2E_OPTIONS, () => {
  test('crawl a site with a trap, deal with it, and find out why a page is missing', async () => {
    const site = await serveHarbour();
    const { page } = await openWindow();

    await startCrawl(page, site.url(), { [DELAY_LABEL]: '0' });
    await phase(page, 'Finished');
    expect(requestsUnder(site, '/calendar/').length).toBeLessThanOrEqual(150);

    await button(page.getByRole('region', { name: 'The site' }), /^Calendar/)
      .first()
      .click();
    const card = page.getByRole('article').first();
    await button(card, /\/calendar\/2024/)
      .first()
      .waitFor();
    await button(card, 'Block').click();
    await confirmBlock(page);
    await goTo(page, 'Monitor');
    await eventually(() => count(page, 'Traps')).toBe(0);
    expect(await count(page, 'Held')).toBe(0);

    await searchFor(page, 'rota');
    await button(page, 'Find out why a page is missing').click();
    await field(page, 'URL to inspect').fill(site.url('/staff/rota'));
    await page.keyboard.press('Enter');
    await page.getByText('Line 2 of robots.txt forbids it').waitFor();
    expect(site.pageRequests).not.toContain('/staff/rota');

    await button(page.getByRole('dialog'), site.url()).first().click();
    await page.getByRole('img', { name: 'A → B → C → A' }).waitFor();
    await closeDialog(page);
    await (await inspect(page, site.url('/never-linked'))).getByText('No fetched page links to it.').waitFor();
    await closeDialog(page);

    await goTo(page, 'Hosts');
    await page.getByRole('listitem').filter({ hasText: 'Disallow: /staff/' }).getByText('kept out 1 URL').waitFor();
    await goTo(page, 'Log');
    await field(page, 'Kind').selectOption('Your actions');
    await page.getByText(/^You blocked .*calendar/).waitFor();
  });

  test('quit mid-crawl, resume, and recrawl', async () => {
    const PAGES = 60;
    const site = await serveSite(chapters('/', 'Chapter', PAGES));
    const lastPage = site.routes[`/${PAGES}`]!;
    // The last page does not answer until the app has been quit, so the crawl cannot end first.
    site.routes[`/${PAGES}`] = () => null;
    const first = await openWindow();
    await startCrawl(first.page, site.url('/1'));
    await eventually(() => count(first.page, 'Indexed')).toBeGreaterThan(5);
    await first.close();
    site.routes[`/${PAGES}`] = lastPage;

    const { page } = await openWindow({}, first.home);
    await button(page, 'Resume').first().click();
    await phase(page, 'Finished');
    expect(await count(page, 'Indexed')).toBe(PAGES);
    expect(site.pageRequests.filter((path) => ['/1', '/2', '/3'].includes(path))).toHaveLength(3);

    site.routes['/40'] = article('Rewritten', 'A quince tree grows here now.', '/appendix');
    site.routes['/appendix'] = article('Appendix', '');
    site.routes['/41'] = { status: 410 };
    await button(page, 'Recrawl').click();
    for (const result of ['New 1', 'Changed 1', 'Gone 1', `Unchanged ${PAGES - 2}`])
      await page.getByText(result, { exact: true }).waitFor();
    await searchFor(page, 'quince');
    await eventually(() => resultTitles(page)).toEqual(['Rewritten']);

    const inspector = await inspect(page, site.url('/40'));
    await inspector
      .getByText(/HTTP 200/)
      .last()
      .click();
    await button(inspector, 'Show this version').click();
    await page.frameLocator('iframe').getByRole('heading', { name: 'Chapter 40' }).waitFor();
  });

  test('a crawl that was killed offers to resume', async () => {
    const site = await serveSite(chapters('/', 'Chapter'));
    const first = await openWindow();
    await startCrawl(first.page, site.url('/1'));
    await eventually(() => count(first.page, 'Indexed')).toBeGreaterThan(5);
    const killed = first.app.process();
    killed.kill('SIGKILL');
    await once(killed, 'exit');

    const { page } = await openWindow({}, first.home);
    const offer = page.getByRole('status').filter({ hasText: 'This crawl was interrupted' });
    await offer.waitFor();
    const before = await count(page, 'Indexed');
    await button(offer, 'Resume').click();

    await eventually(() => count(page, 'Indexed')).toBeGreaterThan(before + 5);
    expect(site.pageRequests.filter((path) => path === '/1')).toHaveLength(1);
  });

  test('search two crawls in Korean', async () => {
    const robots = await serveSite({
      '/': html('안내', '이 누리집은 여러 기계를 소개합니다.', '/로봇'),
      [encodeURI('/로봇')]: html('웹로봇 이야기', '웹로봇은 링크를 따라다니며 문서를 모읍니다.'),
    });
    const kitchen = await serveSite(
      { '/': html('주방 소식', '새로 들인 로봇이 설거지를 돕습니다.') },
      { address: '127.0.0.2' },
    );
    const { page } = await openWindow();
    await goTo(page, 'Preferences');
    await page.getByRole('radio', { name: '한국어' }).click();
    await closeDialog(page);

    for (const site of [robots, kitchen]) {
      await goTo(page, '새 수집');
      await field(page, '시작 URL').fill(site.url());
      await page.keyboard.press('Control+Enter');
      await page.getByRole('heading', { level: 1, name: new URL(site.url()).hostname }).waitFor();
      await phase(page, '완료');
    }

    await searchFor(page, '로봇');
    await eventually(() => resultTitles(page)).toEqual(['주방 소식']);
    await page.getByRole('radio', { name: '모든 수집' }).click();
    await eventually(async () => (await resultTitles(page)).sort()).toEqual(['웹로봇 이야기', '주방 소식']);

    await button(page, robots.url('/로봇')).click();
    await page.getByRole('dialog').getByText('색인됨').first().waitFor();
    await closeDialog(page);
    await button(page, '웹로봇 이야기').click();
    await page.frameLocator('iframe').locator('mark', { hasText: '로봇' }).first().waitFor();
    expect(await page.locator('html').getAttribute('lang')).toBe('ko');
  });
});
