import { expect, test } from 'vitest';
import { randomFrom, range } from '../../../bench/traps/random.ts';
import { simulateSite } from '../../../bench/traps/simulate.ts';
import { tallyOf } from '../../../bench/traps/sites.ts';
import { observationOf } from './drive.ts';

type Between = (low: number, high: number) => number;

const DAYS = 200;
const dateAt = (day: number) => new Date(Date.UTC(2022, 0, 1 + day)).toISOString().slice(0, 10);
const link = (href: string, text: string) => `<a href="${href}">${text}</a> `;

/** The requests of a crawl, where the home page links to `entry` and `bodyAt` gives the other pages. */
async function requestsFor(entry: string, bodyAt: (url: URL) => string | undefined) {
  const tally = tallyOf('figures', 0, null);
  const answer = (url: URL) => {
    const body = url.pathname === '/' ? link(entry, 'Start') : bodyAt(url);
    return body === undefined ? undefined : { body };
  };
  return (await simulateSite({ name: 'figures', tallies: [tally], tallyAt: () => tally, answer })).requests;
}

test.each<[string, (between: Between) => string]>([
  ['two times of day', (between) => `<dl><dt>Rise<dd>5:${between(10, 59)}<dt>Set<dd>19:${between(10, 59)}</dl>`],
  ['one time of day', (between) => `<dl><dt>First ferry<dd>6:${between(10, 59)}</dl>`],
  ['one of three readings', (between) => `<p>Wind force ${between(3, 5)}</p>`],
  ['a reading that often recurs', (between) => `<p>Level at noon: ${between(120, 140)} cm</p>`],
  ['a reading that looks like a year', (between) => `<p>Produced ${between(1900, 2099)} kWh</p>`],
  ['a price that looks like a month', (between) => `<p>Close: ${between(2000, 2900)}.${between(13, 99)}</p>`],
  ['a rate beside a link', (between) => `<table><tr><td>${link('/', 'USD')}<td>1.${between(1000, 9999)}</table>`],
])('a page for each day is fetched where it has only %s', async (_, figures) => {
  const paths = range(DAYS).map((day) => `/day/${dateAt(day)}`);
  const requests = await requestsFor(paths[0]!, ({ pathname }) => {
    const day = paths.indexOf(pathname);
    const next = day + 1 < DAYS ? link(paths[day + 1]!, 'Next') : '';
    return day < 0 ? undefined : `<h1>Records of ${dateAt(day)}</h1>${figures(randomFrom(pathname).between)}<p>${next}`;
  });

  expect(paths.filter((path) => !requests.some((request) => request.endsWith(path)))).toEqual([]);
});

test('a calendar that states the length of each month is held, although it refuses far years', async () => {
  const requests = await requestsFor('/month/2022-01', ({ pathname }) => {
    const [year = 0, month = 0] = pathname.match(/\d+/g)?.map(Number) ?? [];
    if (year > 2050) return undefined;
    const days = new Date(Date.UTC(year, month, 0)).getUTCDate();
    const next = new Date(Date.UTC(year, month, 1)).toISOString().slice(0, 7);
    return `<h1>Events ${year}-${month}</h1><p>Nothing in these ${days} days</p><p>${link(`/month/${next}`, 'Next')}`;
  });

  expect(requests.length).toBeLessThan(150);
});

test('a calculator is held, although its formula overflows if all its numbers are large', async () => {
  const address = (sum: number, years: number, rate: number) => `/loan?sum=${sum}&years=${years}&rate=${rate}`;
  const requests = await requestsFor(address(100_000, 20, 3.5), ({ searchParams }) => {
    const [sum = 0, years = 0, rate = 0] = ['sum', 'years', 'rate'].map((name) => Number(searchParams.get(name)));
    const others = [address(sum + 5000, years, rate), address(sum, years + 1, rate), address(sum, years, rate + 0.25)];
    const total = (sum * (1 + rate / 100) ** years).toFixed(2);
    return `<h1>Loans</h1><p>You pay ${total} in all</p><p>${others.map((other) => link(other, 'More')).join('')}`;
  });

  expect(requests.length).toBeLessThan(150);
});

test.each(['3a7bd5', '102030', 'ffa500', 'e1f5fe'])(
  'facts about any colour are held, starting from %s',
  async (start) => {
    const requests = await requestsFor(`/colour/${start}`, ({ pathname }) => {
      const colour = parseInt(/^\/colour\/([\da-f]{6})$/.exec(pathname)?.[1] ?? '', 16);
      const others = [77, 4099, 700_001, 1_234_577, 3_141_593, 9_999_991].map((step) =>
        ((colour + step) % 2 ** 24).toString(16).padStart(6, '0'),
      );
      const parts = `Red ${colour >> 16}, green ${(colour >> 8) & 255}, blue ${colour & 255}`;
      const links = others.map((other) => link(`/colour/${other}`, `#${other}`)).join('');
      return Number.isNaN(colour) ? undefined : `<h1>Colour</h1><p>${parts}</p><p>${links}`;
    });

    expect(requests.length).toBeLessThan(150);
  },
);

test.each<[string, (request: number) => string]>([
  ['a clock', (request) => `<div>12:${10 + Math.floor(request / 6)}</div>`],
  ['how many events there are', () => '<p>Found 0 events</p>'],
])('a calendar of days that shows %s is held, although it refuses far years', async (_, figures) => {
  let count = 0;
  const requests = await requestsFor(`/day/${dateAt(0)}`, ({ pathname }) => {
    const day = range(3000).findIndex((each) => pathname === `/day/${dateAt(each)}`);
    const next = link(`/day/${dateAt(day + 1)}`, 'Next');
    return day < 0 ? undefined : `<h1>Events of ${dateAt(day)}</h1>${figures(count++)}<p>${next}`;
  });

  expect(requests.length).toBeLessThan(150);
});

test.each([
  ['May 1950', false],
  ['Oktober 2031', false],
  ['12 stycznia 2031', false],
  ['2031.05', false],
  ['Output 1950', true],
  ['2031.50', true],
])('"%s" is a figure: %s', (text, isFigure) => {
  const { page } = observationOf('http://example.org/', `<p>${text}</p>`);

  expect(page!.fingerprints.figures.length > 0).toBe(isFigure);
});
