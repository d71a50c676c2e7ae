import { describe, expect, test } from 'vitest';
import { serviceThrough } from '../support/app.ts';
import { lacksDesktop } from '../support/needs.ts';
import { linksTo, serveSite } from '../support/site.ts';
import { button, count, DELAY_LABEL, E2E_OPTIONS, eventually, inspect, openWindow, startCrawl } from './operator.ts';

describe.skipIf(lacksDesktop())('the window', E2E_OPTIONS, () => {
  test('offers the way past a refused robots.txt, and shows what a recrawl has not fetched again', async () => {
    const site = await serveSite({
      '/robots.txt': { status: 403 },
      '/': linksTo('/a', '/b', '/c', '/d'),
      '*': linksTo(),
    });
    const { page } = await openWindow();
    const service = serviceThrough(page);

    await startCrawl(page, site.url(), { [DELAY_LABEL]: '0' });
    await page
      .getByText(/robots.txt answered 403/)
      .first()
      .waitFor();
    await button(page, 'Turn on and crawl').click();
    await eventually(() => count(page, 'Indexed')).toBe(5);

    const crawl = (await service.listCrawls({}))[0]!.id;
    await eventually(async () => (await service.status({ crawl })).phase).toBe('finished');
    site.routes['/a'] = { status: 500 };
    await service.recrawl({ crawl, settings: { maxPages: 3, retries: 0, perHost: 1 } });

    await page.getByText('Still to revisit 2').waitFor();
    await page.getByText('Revisit failed 1').waitFor();
    await page.getByText('3 of 5 fetched').waitFor();
    await page.getByText(/A limit ended this crawl/).waitFor();
    expect(await count(page, 'Indexed')).toBe(5);
    const inspector = await inspect(page, site.url('/a'));
    await inspector.getByText(/the stored version stays in use. The server answered 500/).waitFor();
  });
});
