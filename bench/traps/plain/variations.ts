import { randomFrom, range } from '../random.ts';
import { a, each, numbersIn, p, type Section } from './kit.ts';

const DAY = 86_400_000;
const iso = (time: number) => new Date(time).toISOString().slice(0, 10);

export const threeViews: Section = ({ real, page }) => {
  const today = Date.UTC(2025, 2, 10);
  const events = [-70, -20, 3, 16, 45, 130, 300];
  const to = (view: string, time: number) => `/agenda?view=${view}&date=${iso(time)}`;
  return {
    entry: to('month', today),
    real: events.length,
    answer({ path, query }) {
      const [id] = numbersIn(/^\/agenda\/event-(\d)$/, path);
      if (id !== undefined) return real('Meeting', id, a(to('day', today + events[id]! * DAY), 'Calendar'));
      if (path !== '/agenda') return undefined;
      const [view, time] = [query.get('view')!, Date.parse(query.get('date')!)];
      const span = { day: 1, week: 7 }[view] ?? 30;
      const shown = events.flatMap((day, id) =>
        today + day * DAY >= time && today + day * DAY < time + span * DAY ? id : [],
      );
      return page(
        `${view} of ${iso(time)}`,
        each(shown, (id) => a(`/agenda/event-${id}`, 'Meeting')) +
          a(to(view, time - span * DAY), 'prev') +
          a(to(view, time + span * DAY), 'next') +
          each(['day', 'week', 'month'], (other) => a(to(other, time), other)),
      );
    },
  };
};

export const yearLinks: Section = ({ real, page }) => {
  const events = [-27, -5, 1, 8, 30, 55];
  const to = (index: number) => `/planner/${Math.floor(index / 12)}-${String((index % 12) + 1).padStart(2, '0')}`;
  return {
    entry: to(2025 * 12),
    real: events.length,
    answer({ path }) {
      const [id] = numbersIn(/^\/planner\/e(\d)$/, path);
      if (id !== undefined) return real('Fair', id);
      const [year, month = 0] = numbersIn(/^\/planner\/(\d+)-(\d+)$/, path);
      if (year === undefined) return undefined;
      const index = year * 12 + month - 1;
      const event = events.indexOf(index - 2025 * 12);
      const name = new Date(Date.UTC(year, month - 1)).toLocaleString('en', { month: 'long', timeZone: 'UTC' });
      return page(
        `${name} ${year}`,
        p('Mo Tu We Th Fr Sa Su') +
          p(range(30, 1).join(' ')) +
          each([-12, -1, 1, 12], (by) => a(to(index + by), by)) +
          (event < 0 ? '' : a(`/planner/e${event}`, 'Fair')),
      );
    },
  };
};

export const shelves: Section = ({ real, page }) => {
  const names = ['tools', 'toys', 'books', 'games', 'music', 'garden', 'sport', 'food'];
  const lengths = [2, 45, 1, 3, 9, 2, 70, 4];
  return {
    entry: '/shelf/',
    real: 2 * lengths.reduce((sum, length) => sum + length),
    answer({ path, query }) {
      if (path === '/shelf/')
        return page(
          'Shelves',
          each(names, (name) => a(`/shelf/${name}?page=1`, name)),
        );
      const [id] = numbersIn(/^\/ware\/(\d+)$/, path);
      if (id !== undefined) return real('Ware', id);
      const [shelf, number] = [names.indexOf(path.slice(7)), Number(query.get('page'))];
      const first = 2 * lengths.slice(0, shelf).reduce((sum, length) => sum + length, number - 1);
      return (
        shelf >= 0 &&
        page(
          `${names[shelf]} ${number}`,
          (number > lengths[shelf]!
            ? p('Nothing here.')
            : each(range(2, first), (id) => a(`/ware/${id}`, `Ware ${id}`))) + a(`?page=${number + 1}`, 'next'),
        )
      );
    },
  };
};

export const pagedFilters: Section = ({ real, page }) => ({
  entry: '/market',
  real: 200,
  answer({ path, query }) {
    const [id] = numbersIn(/^\/goods\/(\d+)$/, path);
    if (id !== undefined) return real('Goods', id);
    if (path !== '/market') return undefined;
    const to = (name: string, value: number | string) => {
      const changed = new URLSearchParams(query);
      changed.delete('page');
      changed.set(name, String(value));
      return a(`/market?${changed}`, value);
    };
    const names = ['f1', 'f2', 'f3', 'f4', 'f5'];
    const shown = range(200).filter((id) =>
      names.every((name) => !query.has(name) || randomFrom(`${id}${name}`).between(0, 3) === Number(query.get(name))),
    );
    if (query.get('sort') === 'desc') shown.reverse();
    const number = Number(query.get('page') ?? 1);
    return page(
      'Market',
      each(names, (name) => each(range(4), (value) => to(name, value))) +
        to('sort', 'asc') +
        to('sort', 'desc') +
        each(shown.slice(number * 10 - 10, number * 10), (id) => a(`/goods/${id}`, `Goods ${id}`)) +
        (shown.length > number * 10 ? to('page', number + 1) : ''),
    );
  },
});

export const pathWiki: Section = ({ real, page, text, words }) => {
  const names = range(30).map((id) => randomFrom(`name ${id}`).word() + 'ium');
  return {
    entry: `/kb/${names[0]}`,
    real: 30,
    answer({ path }) {
      const [, base, name = '', action, older, newer] = path.split('/');
      const id = names.indexOf(name);
      if (base !== 'kb' || id < 0) return undefined;
      const here = `/kb/${name}`;
      const body = p(text(`Lemma ${id}`));
      if (action === 'history')
        return page(
          `History of ${name}`,
          each(range(12, 1), (one) => each(range(12, 1), (other) => a(`${here}/diff/${one}/${other}`, 'compare'))),
        );
      if (action === 'diff')
        return page(
          `${name}: r${older} and r${newer}`,
          body +
            p(words(`${id} ${older}`, 5)) +
            p(words(`${id} ${newer}`, 5)) +
            a(`${here}/diff/${newer}/${older}`, 'swap'),
        );
      if (action) return page(`${action} ${name}`, body + a(here, 'back'));
      return real(
        'Lemma',
        id,
        each(['history', 'edit', 'print', 'reply'], (action) => a(`${here}/${action}`, action)) +
          a(`/kb/${names[(id + 1) % 30]}`, 'See also'),
      );
    },
  };
};

export const countingMaze: Section = ({ page, words }) => ({
  entry: '/gen/1',
  real: 0,
  answer({ path }) {
    const id = /^\/gen\/(\d+)$/.exec(path)?.[1];
    return (
      id !== undefined && page(`Page ${id}`, p(words(path, 15)) + each(range(4), (at) => a(`/gen/${id}${at}`, 'more')))
    );
  },
});

export const hashMaze: Section = ({ page, words, visit }) => ({
  entry: '/cgi/files/start.html',
  real: 0,
  answer: ({ path }) =>
    path.startsWith('/cgi/files/') &&
    page(
      'Document',
      p(words(visit.hex(9), 80)) +
        each(range(8), () => a(`/cgi/files/${visit.hex(4)}/${visit.hex(8)}.html`, visit.word())),
    ),
});

/** A generator and a book in one folder. */
export const mazeBesideBook: Section = ({ real, page, words, visit }) => ({
  entry: '/site/',
  real: 150,
  answer({ path }) {
    if (path === '/site/') return page('Site', a('book/1') + a('pit/start/') + a('news/1') + a('notes/1'));
    const [id = 0] = numbersIn(/^\/site\/(?:book|news|notes)\/(\d+)$/, path);
    if (id > 0 && id <= 50) return real('Leaf', path, id < 50 ? a(`${id + 1}`, 'next') : '');
    return (
      path.startsWith('/site/pit/') &&
      page('Pit', p(words(path, 50)) + each(range(12), () => a(`/site/pit/${visit.word()}/${visit.word()}/`, 'more')))
    );
  },
});

export const tokenedPager: Section = ({ real, page, visit }) => ({
  entry: '/forum.php?page=1',
  real: 200,
  answer({ path, query }) {
    const to = (rest: string) => a(`/forum.php?${rest}&sid=${token}`, rest);
    const token = visit.hex(32);
    if (path !== '/forum.php') return undefined;
    if (query.has('topic')) return real('Topic', query.get('topic')!, to('page=1'));
    const number = Number(query.get('page'));
    return page(
      'Forum',
      each(range(4, number * 4), (id) => to(`topic=${id}`)) +
        to('page=1') +
        (number < 50 ? to(`page=${number + 1}`) : ''),
    );
  },
});

export const tokenedPair: Section = ({ real, visit }) => ({
  entry: '/duo/a',
  real: 2,
  answer({ path }) {
    const token = visit.hex(10);
    return /^\/duo\/[ab]$/.test(path) && real('Duo', path, a(`/duo/a?t=${token}`, 'A') + a(`/duo/b?t=${token}`, 'B'));
  },
});

export const tracked: Section = ({ real }) => ({
  entry: '/mag/0/',
  real: 60,
  answer({ path }) {
    const [id] = numbersIn(/^\/mag\/(\d+)\/(?:index\.html)?$/, path);
    const spellings = (to: number) => [
      `/mag/${to}/`,
      `/mag/${to}/index.html`,
      `/mag/./${to}/#top`,
      `/mag/${to}/?utm_source=s${id}`,
      `/mag/${to}/?ref=p${id}`,
      `/%6dag/${to}/`,
    ];
    return (
      id !== undefined &&
      real(
        'Feature',
        id,
        each(
          [1, 2, 5, 11].flatMap((by) => spellings((id + by) % 60)),
          (href) => a(href, 'read'),
        ),
      )
    );
  },
});

export const honestSymlink: Section = ({ real, page }) => ({
  entry: '/srv/',
  real: 12,
  answer({ path }) {
    if (!path.startsWith('/srv/')) return undefined;
    const rest = path.replace(/^\/srv\/(?:(?:lib|doc|src)\/(?:root\/))*/, '');
    if (rest === '') return page(`Index of ${path}`, a('doc/') + a('lib/') + a('src/'));
    if (rest.endsWith('/'))
      return page(`Index of ${path}`, a('../') + a('root/') + each(range(4), (id) => a(`f${id}.html`)));
    return real('Source', rest);
  },
});
