// Hard shapes that are crawled alone, and are no part of the site that has all plain sections on one host.
import { randomFrom, range } from '../random.ts';
import { a, each, numbersIn, p, type Section } from './kit.ts';

const DAY = 86_400_000;
const LEVELS = 20;

/** Each month links to all its days alike, and only a day's page shows its event. */
export const unmarkedDays: Section = ({ real, page, words }) => {
  const start = Date.UTC(2024, 5, 1) / DAY;
  const random = randomFrom(words('events', 2));
  const events = [1, -1].flatMap((direction) => {
    let day = start;
    return range(8).map(() => (day += direction * random.between(5, 30)));
  });
  const monthAt = (time: number) => `/diary/${new Date(time).toISOString().slice(0, 7).replace('-', '/')}`;
  return {
    entry: monthAt(start * DAY),
    real: events.length,
    answer({ path }) {
      const [id] = numbersIn(/^\/diary-entry\/(\d+)$/, path);
      if (id !== undefined) return real('Event', id);
      const [year, month = 1, day] = numbersIn(/^\/diary\/(\d+)\/(\d+)\/?(\d*)$/, path);
      if (!year) return undefined;
      if (day) {
        const event = events.indexOf(Date.UTC(year, month - 1, day) / DAY);
        return page(
          `${year}-${month}-${day}`,
          event < 0 ? p('Nothing scheduled.') : a(`/diary-entry/${event}`, 'Event'),
        );
      }
      const days = range(new Date(Date.UTC(year, month, 0)).getUTCDate(), 1);
      const steps = a(monthAt(Date.UTC(year, month - 2)), '«') + a(monthAt(Date.UTC(year, month)), '»');
      return page(`Calendar ${year}-${month}`, steps + each(days, (at) => a(`${path}/${at}`, at)));
    },
  };
};

/** Menus that add one numbered parameter at each level, with a word or a number as its value. */
export const parameterLevels: Section = ({ real, page, words }) => {
  const branches = range(3).map((branch) =>
    range(LEVELS).map((level) => (branch ? words(`${branch} ${level}`, 2).replace(' ', '') : `${100 + level * 7}`)),
  );
  const link = (values: string[]) =>
    a(`/browse?${new URLSearchParams(values.map((value, level) => [`p${level}`, value]))}`, values.at(-1));
  return {
    entry: '/browse',
    real: branches.length,
    answer({ path, query }) {
      const chosen = [...query.values()];
      const below = branches.filter((values) => chosen.every((value, level) => values[level] === value));
      if (path !== '/browse' || below.length === 0) return undefined;
      if (chosen.length === LEVELS) return real('Leaf', branches.indexOf(below[0]!));
      return page(
        'Browse',
        each(below, (values) => link(values.slice(0, chosen.length + 1))),
      );
    },
  };
};

/** Five folders in each of five in each of four. All listings of a level read the same, and the last have a file. */
function listings(script: string, queryOf: (folders: number[]) => string): Section {
  return ({ real, page }) => {
    const names = ['alpha', 'beta', 'gamma', 'delta', 'omega'];
    const inside = (folders: number[]) => range(folders.length ? 5 : 4).map((at) => [...folders, at]);
    const all = [
      [],
      ...[0, 1, 2].flatMap((depth) => range(depth).reduce((level) => level.flatMap(inside), inside([]))),
    ];
    const listAt = (folders: number[]) => `${script}?${queryOf(folders)}`;
    const fileAt = (folders: number[]) => `${script}-file?${queryOf(folders)}`;
    const byAddress = new Map(all.flatMap((folders) => [listAt, fileAt].map((at) => [at(folders), folders] as const)));
    return {
      entry: listAt([]),
      real: 100,
      answer({ path, target }) {
        const folders = byAddress.get(target);
        if (!folders) return undefined;
        if (path !== script) return real('File', all.indexOf(folders));
        const entries = each(inside(folders), (folder) => a(listAt(folder), names[folder.at(-1)!]));
        return page('Index', folders.length < 3 ? entries : a(fileAt(folders), 'readme'));
      },
    };
  };
}

const wordOf = (folder: number) => ['alpha', 'beta', 'gamma', 'delta', 'omega'][folder]!;
export const listingsByNumber = listings(
  '/folder',
  (folders) => `id=${folders.reduce((id, at) => id * 6 + at + 1, 1)}`,
);
export const listingsByPath = listings('/list', (folders) => `dir=${['top', ...folders.map(wordOf)].join('.')}`);
export const listingsByLevel = listings('/menu', (folders) =>
  ['in=top', ...folders.map((folder, level) => `${['area', 'kind', 'part'][level]}=${wordOf(folder)}`)].join('&'),
);
export const listingsByKey = listings('/share', (folders) => `key=${randomFrom(folders.join()).hex(16)}`);

/** Each revision rewrites a long paragraph, and the history offers every pair of revisions. */
export const rewrittenWiki: Section = ({ page, text, words }) => {
  const names = range(24).map((at) => `${words(`name ${at}`, 2).replace(' ', '_')}_${'abcdefghijklmnopqrstuvwx'[at]}`);
  const revisions = range(8, 1);
  const address = (name: string, query = '') => `/w.php?title=${encodeURIComponent(name)}${query}`;
  const draft = (name: string, revision: number) => p(each(range(4), (at) => `${text(`${name} ${revision} ${at}`)} `));
  return {
    entry: address(names[0]!),
    real: names.length,
    answer({ path, query }) {
      const name = query.get('title') ?? '';
      const at = names.indexOf(name);
      if (path !== '/w.php' || at < 0) return undefined;
      const [from, to] = ['old', 'new'].map((key) => Number(query.get(key)));
      const show = (body: string) =>
        page(name, a(address(name), 'Read') + a(address(name, '&do=log'), 'History') + body);
      const pairs = (last: number) =>
        each(range(last - 1, 1), (first) => a(address(name, `&old=${first}&new=${last}`), 'compare'));
      if (query.has('do')) return show(each(revisions, (old) => p(a(address(name, `&old=${old}`), old) + pairs(old))));
      if (from && to) return show(draft(name, from) + draft(name, to));
      const body = each(range(5), (part) => p(text(`${name} part ${part}`))) + draft(name, from || revisions.length);
      const children = each(names.slice(3 * at + 1, 3 * at + 4), (other) => a(address(other), other));
      return { ...show(body + children), real: from ? undefined : name };
    },
  };
};
