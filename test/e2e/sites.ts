import { page, prose, serveSite, type Handler, type Routes, type Site } from '../support/site.ts';

export const article = (title: string, text: string, ...links: string[]) =>
  page(title, `${text} ${prose(title)}`, ...links);

/** Numbered pages under a folder, each leading to `branches` more, for as long as a test needs a running crawl. */
export function chapters(folder: string, word: string, last = 5000, branches = 2): Routes {
  const below = (index: number) =>
    Array.from({ length: branches }, (_, branch) => branches * index + 2 + branch)
      .filter((number) => number <= last)
      .map((number) => `${folder}${number}`);
  const entries = Array.from({ length: last }, (_, index): [string, Handler] => [
    `${folder}${index + 1}`,
    () => article(`${word} ${index + 1}`, '', ...below(index)),
  ]);
  return Object.fromEntries(entries);
}

const DAY = 86_400_000;
export const dayPath = (offset: number) =>
  `/calendar/${new Date(Date.UTC(2024, 4, 15) + offset * DAY).toISOString().slice(0, 10)}`;

/** Next and previous without end. The first day has an event; every other is empty. */
export const calendar: Handler = ({ pathname }) => {
  const date = /^\/calendar\/(\d{4}-\d\d-\d\d)$/.exec(pathname)?.[1];
  if (!date) return undefined;
  const offset = (Date.parse(date) - Date.UTC(2024, 4, 15)) / DAY;
  const links = [dayPath(offset - 1), dayPath(offset + 1)];
  return offset === 0
    ? article('Lantern festival', '', ...links)
    : page(date, 'Nothing is planned for this day.', ...links);
};

/** A few pages, a cycle, a page that robots.txt forbids, a dead link and a calendar. */
export function serveHarbour(more: Routes = {}) {
  return serveSite({
    '/robots.txt': { headers: { 'content-type': 'text/plain' }, body: 'User-agent: *\nDisallow: /staff/\n' },
    '/': article('Harbour', '', '/boats', '/staff/rota', '/lost', dayPath(0), ...Object.keys(more).slice(0, 1)),
    '/boats': article('Boats', 'The harbour keeps three ferries.', '/tides'),
    '/tides': article('Tides', 'High water comes twice a day in the harbour.', '/'),
    '/staff/rota': article('Rota', ''),
    '*': calendar,
    ...more,
  });
}

export const requestsUnder = (site: Site, prefix: string) =>
  site.pageRequests.filter((path) => path.startsWith(prefix));
