import { lacksDesktop } from '../support/needs.ts';
import { expect, test } from 'vitest';
import { linksTo, page as html, prose, serveSite, type Handler } from '../support/site.ts';
import { button, E2E_OPTIONS, eventually, field, goTo, openWindow } from './operator.ts';

const HOSTS = 30;
const numbered = (count: number, path: (n: number) => string) => Array.from({ length: count }, (_, n) => path(n));
const idOf = ({ pathname }: URL) => Number(/\d+$/.exec(pathname)?.[0] ?? 0);
let tokens = 0;

/** What lies behind `/more/0` on the first hosts. */
const sections: Handler[] = [
  (url) => html('Events', 'No events on this day.', `/more/${idOf(url) + 1}`),
  (url) => {
    const sid = prose(`${tokens++}`, 3).replaceAll(' ', `${tokens % 10}`);
    return html(prose(url.pathname, 2), prose(url.pathname), ...numbered(12, (n) => `/more/${n}?sid=${sid}`));
  },
  (url) => {
    const unused = ['colour', 'size', 'brand', 'fit', 'cut', 'age'].filter((name) => !url.searchParams.has(name));
    const filters = unused.flatMap((name) => numbered(3, (n) => `/more/0${url.search || '?in=stock'}&${name}=v${n}`));
    return html('Shop', 'Nothing matches these filters.', ...filters);
  },
  (url) =>
    idOf(url) === 0 ? html('Later', prose('later'), '/more/1') : { status: 429, headers: { 'retry-after': '900' } },
];

function siteNumber(n: number) {
  const posts = numbered(n < 3 ? 20 : 150 + 15 * n, (id) => `/post/${id}`);
  const home = linksTo(...(n < sections.length ? ['/more/0'] : []), '/about', ...posts);
  const serve: Handler = (url, ...rest) => {
    if (url.pathname.startsWith('/more/')) return sections[n]!(url, ...rest);
    if (url.pathname === '/robots.txt' || (n === 5 && idOf(url) % 2 === 1)) return undefined;
    return (url.pathname === '/' ? home : linksTo())(url, ...rest);
  };
  return serveSite(serve, { address: `127.0.0.${n + 1}` });
}

test.skipIf(lacksDesktop())(
  'an operator of thirty hosts sees what each costs, and acts on it',
  E2E_OPTIONS,
  async () => {
    const sites = await Promise.all(Array.from({ length: HOSTS }, (_, n) => siteNumber(n)));
    const { page, service } = await openWindow({ window: { x: 0, y: 0, width: 1280, height: 800, maximized: false } });
    const hostDelay = ['127.0.0.1=200', '127.0.0.2=100', '127.0.0.3=200', '127.0.0.4=100', '127.0.0.6=500'];
    const { id: crawl } = await service.createCrawl({
      name: 'Thirty hosts',
      roots: sites.map((site) => site.url()),
      settings: { delay: 3000, hostDelay },
    });
    await goTo(page, 'Thirty hosts');
    const region = (name: string) => page.getByRole('region', { name, exact: true });

    await region('Needs a look').getByText('Session token').waitFor();
    await button(region('Overview'), /left.*127\.0\.0\.\d+/).waitFor();
    await button(region('The site'), /^127\.0\.0\.30\b/).click();
    await button(region('127.0.0.30'), /^\/post\/\{n\}/).waitFor();
    await button(region('127.0.0.30'), 'All hosts').click();

    const failing = `127.0.0.6:${sites[5]!.port}/post/{n}`;
    await button(region('Costing you now'), 'Wasted').click();
    await button(region('Costing you now'), `Hold ${failing}`).click();
    await button(region('Costing you now'), `Release ${failing}`).waitFor();

    await goTo(page, 'Traps');
    const card = page.getByRole('article', { name: 'Session token' });
    await button(card, 'Ignore this parameter').click();
    expect(await field(page.getByRole('dialog'), 'Parameter').inputValue()).toBe('127.0.0.2?sid');
    await button(page.getByRole('dialog'), 'Ignore').click();
    await card.getByText('Parameter ignored by you').waitFor();
    await button(card, 'Undo').click();
    await button(card, 'Ignore this parameter').waitFor();

    await goTo(page, 'Hosts');
    const table = page.getByRole('table', { name: 'Hosts' });
    await button(table, 'Errors').click();
    await eventually(() => table.getByRole('row').nth(1).innerText()).toContain('127.0.0.6');
    await button(table, 'Host').click();
    const countdown = table.getByText(/min left$/);
    const [inner, cell] = [await countdown.boundingBox(), await countdown.locator('xpath=ancestor::td').boundingBox()];
    expect(inner!.x + inner!.width).toBeLessThanOrEqual(cell!.x + cell!.width);

    for (const host of ['127.0.0.7', '127.0.0.8']) await field(table, `Select ${host}`).check();
    await button(page.getByRole('group', { name: '2 selected' }), 'Set pace…').click();
    await field(page.getByRole('dialog'), 'Gap between requests (ms)').fill('8000');
    await button(page.getByRole('dialog'), 'Save').click();
    const paces = async () => (await service.getSetup({ crawl })).settings.hostDelay;
    await eventually(paces).toEqual([...hostDelay, '127.0.0.7=8000', '127.0.0.8=8000']);
    await button(page, 'Undo').last().click();
    await eventually(paces).toEqual(hostDelay);

    await service.changeSetup({ crawl, settings: { maxMinutes: 0.01 } });
    await page.getByText('The time limit ended this crawl').waitFor();
  },
);
