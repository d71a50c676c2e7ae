import { range } from '../random.ts';
import { a, each, numbersIn, p, type Section } from './kit.ts';

const DAY = 86_400_000;
const iso = (time: number) => new Date(time).toISOString().slice(0, 10);
const CLICHES = range(40);

export const symlink: Section = ({ real, page }) => ({
  entry: '/files/',
  real: 3,
  answer({ path }) {
    const [id] = numbersIn(/^\/files\/(?:sub\/)*doc([0-2])\.html$/, path);
    if (id !== undefined) return real('Document', id);
    const entries = each(range(3), (id) => a(`doc${id}.html`)) + a('sub/');
    return /^\/files\/(sub\/)*$/.test(path) && page(`Index of ${path}`, entries);
  },
});

export const twoSymlinks: Section = ({ real, page }) => ({
  entry: '/pub/',
  real: 2,
  answer({ path }) {
    const [id] = numbersIn(/^\/pub\/(?:(?:up|img)\/)*note([01])\.html$/, path);
    if (id !== undefined) return real('Note', id);
    const entries = a('../') + a('img/') + a('up/') + a('note0.html') + a('note1.html');
    return /^\/pub\/((up|img)\/)*$/.test(path) && page(`Index of ${path}`, entries);
  },
});

export const anyPath: Section = ({ real }) => ({
  entry: '/app/',
  real: 1,
  answer: ({ path }) =>
    path.startsWith('/app/') &&
    real(
      'Application',
      'home',
      each(['about/', 'news/', 'shop/cart/', 'help/', 'contact.html'], (href) => a(href)),
    ),
});

export const anyPathEchoed: Section = ({ page, text }) => ({
  entry: '/echo/',
  real: 0,
  answer: ({ path }) =>
    path.startsWith('/echo/') &&
    page('Welcome', p(`You are at ${path}`) + p(text('echo')) + a('a/') + a('b/') + a('c/')),
});

export const appended: Section = ({ real }) => ({
  entry: '/grow?x=1',
  real: 1,
  answer: ({ path, query, target }) =>
    path === '/grow' &&
    real('Growing', 'query', a(`${target}&x=${query.size + 1}`, 'more') + a(`${target}&ref=self`, 'again')),
});

export const nested: Section = ({ real }) => ({
  entry: '/login',
  real: 1,
  answer: ({ path, target }) =>
    path === '/login' && real('Sign', 'in', a(`/login?next=${encodeURIComponent(target)}`, 'Sign in')),
});

function sessions(
  base: string,
  address: (id: number, token: string) => string,
  fresh: 'hex' | 'count' | 'letters',
): Section {
  return ({ real, visit }) => {
    let visits = 100;
    const token = () =>
      fresh === 'hex'
        ? visit.hex(16)
        : fresh === 'count'
          ? String(visits++)
          : visit.characters('abcdefghijklmnopqrstuvwxyz', 8);
    return {
      entry: address(0, token()),
      real: 120,
      answer({ path }) {
        const [id] = path.startsWith(base) ? numbersIn(/\/p(\d+)(?:;.*)?$/, path) : [];
        const own = token();
        return (
          id !== undefined &&
          real(
            'Page',
            id,
            each([0, (id + 1) % 120, (id * 2) % 120, (id + 7) % 120], (to) => a(address(to, own), `Page ${to}`)),
          )
        );
      },
    };
  };
}
export const queryToken = sessions('/qt/', (id, token) => `/qt/p${id}?zk=${token}`, 'hex');
export const countedToken = sessions('/ct/', (id, token) => `/ct/p${id}?v=${token}`, 'count');
export const pathToken = sessions('/pt/', (id, token) => `/pt/${token}/p${id}`, 'hex');
export const letterToken = sessions('/lt/', (id, token) => `/lt/${token}/p${id}`, 'letters');
export const matrixToken = sessions('/mt/', (id, token) => `/mt/p${id};jsessionid=${token}`, 'hex');

export const loneToken: Section = ({ real, visit }) => ({
  entry: '/portal',
  real: 1,
  answer: ({ path }) =>
    path === '/portal' &&
    real('Portal', 'home', a(`/portal?s=${visit.hex(12)}`, 'Home') + a(`/portal?s=${visit.hex(12)}`, 'Reload')),
});

export const days: Section = ({ real, page, say }) => {
  const start = Date.UTC(2024, 5, 15);
  const events = [-24, -3, 2, 11, 38];
  return {
    entry: `/day/${iso(start)}`,
    real: events.length,
    answer({ path }) {
      const [id] = numbersIn(/^\/happening\/(\d)$/, path);
      if (id !== undefined) return real('Happening', id);
      if (!path.startsWith('/day/')) return undefined;
      const time = Date.parse(path.slice(5));
      const event = events.indexOf((time - start) / DAY);
      const shown =
        event < 0 ? p(say('No events on this day.', '일정이 없습니다.')) : a(`/happening/${event}`, 'Event');
      return page(
        new Date(time).toDateString(),
        shown + a(`/day/${iso(time - DAY)}`, 'prev') + a(`/day/${iso(time + DAY)}`, 'next'),
      );
    },
  };
};

function monthly(base: string, address: (year: number, month: number) => string, grid: boolean): Section {
  return ({ real, page, say }) => {
    const start = 2024 * 12 + 5;
    const events = [-14, -2, 0, 3, 9, 21];
    const to = (index: number) => address(Math.floor(index / 12), (index % 12) + 1);
    return {
      entry: to(start),
      real: events.length,
      answer({ target }) {
        if (!target.startsWith(base)) return undefined;
        const [id] = numbersIn(/-event\/(\d)$/, target);
        if (id !== undefined) return real('Event', id);
        const [year = 0, month = 0, day] = target.match(/\d+/g)?.map(Number) ?? [];
        const index = year * 12 + month - 1;
        if (day)
          return page(
            `${year}-${month}-${day}`,
            p(say('Nothing scheduled.', '일정이 없습니다.')) + a(to(index), 'month'),
          );
        const event = events.indexOf(index - start);
        const cells = grid ? each(range(28, 1), (day) => a(`${to(index)}/${day}`, day)) : '';
        return page(
          say(`Calendar ${year}-${month}`, `${year}년 ${month}월`),
          a(to(index - 1), '«') +
            a(to(index + 1), '»') +
            cells +
            (event < 0 ? '' : a(`${base}-event/${event}`, 'Event')),
        );
      },
    };
  };
}
export const months = monthly('/cal', (year, month) => `/cal?y=${year}&m=${month}`, false);
export const monthGrid = monthly('/grid', (year, month) => `/grid/${year}/${month}`, true);

export const weekOffsets: Section = ({ real, page }) => ({
  entry: '/rota?w=0',
  real: 3,
  answer({ path, query }) {
    const [id] = numbersIn(/^\/shift\/(\d)$/, path);
    if (id !== undefined) return real('Shift', id);
    const week = Number(query.get('w'));
    const shift = [-9, 4, 25].indexOf(week);
    return (
      path === '/rota' &&
      page(
        `Week ${week}`,
        a(`?w=${week - 1}`, 'earlier') +
          a(`?w=${week + 1}`, 'later') +
          (shift < 0 ? p('Nothing this week.') : a(`/shift/${shift}`, 'Shift')),
      )
    );
  },
});

const FILTERS = {
  colour: ['red', 'green', 'blue', 'black'],
  size: ['s', 'm', 'l'],
  brand: ['acme', 'zeta', 'nova'],
  sort: ['price', 'name', 'new'],
};
const CHOICES = Object.entries(FILTERS).flatMap(([name, values]) =>
  values.map((value, index) => ({ name, value, index })),
);

function shop(base: string, address: (chosen: typeof CHOICES) => string, several: boolean, blurbs: boolean): Section {
  return ({ real, page, words }) => ({
    entry: address([]),
    real: 24,
    answer({ target }) {
      if (!target.startsWith(base)) return undefined;
      const [id] = numbersIn(/-product\/(\d+)$/, target);
      if (id !== undefined) return real('Product', id, a(address([]), 'Shop'));
      const chosen = target.split(/\W+/).flatMap((word) => CHOICES.filter(({ value }) => value === word));
      const shown = range(24).filter((id) =>
        chosen.every(
          ({ name, index }) => name === 'sort' || (id + name.length) % (name === 'colour' ? 4 : 3) === index,
        ),
      );
      if (chosen.some(({ value }) => value === 'price')) shown.reverse();
      const links = each(
        CHOICES.filter((choice) => !chosen.includes(choice)),
        (choice) => a(address([...chosen.filter(({ name }) => several || name !== choice.name), choice]), choice.value),
      );
      const filters = chosen.map(({ name, value }) => `${name}: ${value}`).join(', ');
      return page(
        'Shop',
        p(`${shown.length} products. Filters: ${filters}`) +
          links +
          each(
            shown,
            (id) =>
              `<li>${a(`${base}-product/${id}`, words(`name ${id}`, 2))}${blurbs ? words(`blurb ${id}`, 6) : ''}</li>`,
          ),
      );
    },
  });
}
const asQuery = (base: string) => (chosen: typeof CHOICES) =>
  base + each(chosen, ({ name, value }, index) => `${index ? '&' : '?'}${name}=${value}`);
export const filters = shop('/shop', asQuery('/shop'), false, false);
export const manyFilters = shop('/store', asQuery('/store'), true, true);
export const pathFilters = shop(
  '/mall',
  (chosen) => `/mall/${each(chosen, ({ name, value }) => `${name}-${value}/`)}`,
  false,
  false,
);

function pager(base: string, address: (page: number) => string, past: 'empty' | 'last', ahead: number): Section {
  return ({ real, page, say, words }) => ({
    entry: address(1),
    real: 60,
    answer({ target }) {
      const [number] = target.startsWith(base) ? numbersIn(/(\d+)\/?$/, target) : [];
      if (number === undefined) return undefined;
      if (target.startsWith(`${base}-entry`)) return real('Entry', number);
      const shown = past === 'last' ? Math.min(number, 12) : number;
      const entries =
        shown > 12
          ? p(say('No results.', '결과가 없습니다.'))
          : each(range(5, shown * 5), (id) => a(`${base}-entry/${id}`, words(`entry ${id}`, 3)));
      return page(
        `Page ${number}`,
        entries + each(range(ahead, number + 1), (to) => a(address(to), ahead > 1 ? to : 'next')),
      );
    },
  });
}
export const emptyPages = pager('/list', (page) => `/list?page=${page}`, 'empty', 1);
export const repeatedPages = pager('/news', (page) => `/news/page/${page}/`, 'last', 1);
export const pageWindow = pager('/found', (page) => `/found?q=all&p=${page}`, 'empty', 5);

function wiki(articles: number, revisions: number, base: string): Section {
  return ({ real, page, text, words }) => ({
    entry: `${base}?title=Topic0`,
    real: articles,
    answer({ path, query }) {
      if (path !== base) return undefined;
      const title = query.get('title')!;
      const id = Number(title.slice(5));
      const to = (more: string, label: string) => a(`${base}?title=${title}&${more}`, label);
      const body = p(text(`Article ${id}`));
      if (query.has('diff'))
        return page(
          `${title}: difference`,
          p(`Revision ${query.get('oldid')} against ${query.get('diff')}`) +
            p(words(`${id} r${query.get('diff')}`, 6)) +
            p(words(`${id} r${query.get('oldid')}`, 6)) +
            body,
        );
      if (query.has('oldid'))
        return page(
          `${title} (old)`,
          p(`Revision ${query.get('oldid')}`) + body + to(`action=edit&oldid=${query.get('oldid')}`, 'edit'),
        );
      if (query.get('action') === 'history')
        return page(
          `History of ${title}`,
          each(
            range(revisions, 1),
            (old) =>
              to(`oldid=${old}`, `r${old}`) +
              each(range(old - 1, 1), (other) => to(`diff=${old}&oldid=${other}`, 'diff')),
          ),
        );
      if (query.size > 1)
        return page(
          `${query.get('action')} ${title}`,
          query.get('action') === 'edit' ? `<textarea>${body}</textarea>` : body,
        );
      const others = each([id + 1, id * 3 + 1], (other) =>
        a(`${base}?title=Topic${other % articles}`, `Topic ${other % articles}`),
      );
      return real(
        'Article',
        id,
        others + each(['edit', 'history', 'print'], (action) => to(`action=${action}`, action)),
      );
    },
  });
}
export const smallWiki = wiki(5, 40, '/w.php');
export const wideWiki = wiki(60, 8, '/wiki.php');

export const board: Section = ({ page, text, words, say }) => {
  let views = 0;
  const list = (number: number, sort: string) =>
    each(range(10, (number - 1) * 10), (at) => {
      const id = sort === 'date' ? 120 - at : ((at * 7) % 120) + 1;
      return `<li>${a(`/bbs.php?bo=free&no=${id}&page=${number}&sort=${sort}`, words(`subject ${id}`, 3))}</li>`;
    }) +
    each(
      range(12, 1).filter((to) => Math.abs(to - number) < 3),
      (to) => a(`/bbs.php?bo=free&page=${to}&sort=${sort}`, to),
    ) +
    each(['date', 'hit'], (to) => a(`/bbs.php?bo=free&page=${number}&sort=${to}`, to));
  return {
    entry: '/bbs.php?bo=free',
    real: 120,
    answer({ path, query }) {
      if (path !== '/bbs.php') return undefined;
      const beneath = list(Number(query.get('page') ?? 1), query.get('sort') ?? 'date');
      const id = Number(query.get('no'));
      if (!id) return page(say('Free board', '자유게시판'), beneath);
      const next = a(
        `/bbs.php?bo=free&no=${(id % 120) + 1}&page=${query.get('page')}&sort=${query.get('sort')}`,
        'next',
      );
      return {
        ...page(
          words(`subject ${id}`, 3),
          p(`${say('Views', '조회')} ${views++}`) + p(text(`post ${id}`)) + next + beneath,
        ),
        real: id,
      };
    },
  };
};

function copies(base: string, noise: 'clock' | 'quotation' | 'babble', links: number): Section {
  return ({ page, text, words, visit }) => ({
    entry: `${base}/1`,
    real: 0,
    answer({ path }) {
      const [number] = path.startsWith(base) ? numbersIn(/^\/\w+\/(\d+)$/, path) : [];
      const changing =
        noise === 'clock'
          ? `${new Date().toISOString()} visitor ${visit.between(1, 1e6)}`
          : words(noise === 'babble' ? visit.hex(8) : `saying ${visit.pick(CLICHES)}`, 10);
      return (
        number !== undefined &&
        page(
          'Status',
          p(words(base, 40)) +
            p(text(base)) +
            p(changing) +
            each(range(links), (at) => a(`${base}/${number * links + at + 1}`, 'more')),
        )
      );
    },
  });
}
export const clocks = copies('/clock', 'clock', 2);
export const quotations = copies('/quote', 'quotation', 1);
export const babble = copies('/babble', 'babble', 3);

function maze(base: string, name: 'word' | 'number' | 'deeper', links: number): Section {
  return ({ page, words }) => ({
    entry: `${base}/index.html`,
    real: 0,
    answer({ path }) {
      const word = (at: number) => words(`${path} ${at}`, 3).replaceAll(' ', '-');
      const number = (at: number) =>
        [...word(at)].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 999_983, 0);
      const href = (at: number) =>
        name === 'deeper' ? `${word(at)}/index.html` : `${base}/${name === 'word' ? word(at) : number(at)}.html`;
      return (
        path.startsWith(`${base}/`) &&
        page(words(`title ${path}`, 3), p(words(path, 60)) + each(range(links), (at) => a(href(at), word(at))))
      );
    },
  });
}
export const wordMaze = maze('/docs', 'word', 5);
export const numberMaze = maze('/papers', 'number', 10);
export const deepMaze = maze('/archive', 'deeper', 3);
export const thread = maze('/tale', 'word', 1);

export const ring: Section = ({ real, page }) => ({
  entry: '/ring/0',
  real: 3,
  answer({ path }) {
    const [, kind, digits] = /^\/ring\/([a-z]*)(\d+)$/.exec(path) ?? [];
    const id = Number(digits);
    if (kind === 'r') return { status: 302, location: `/ring/r${(id + 1) % 3}` };
    if (kind === 'on') return { status: 302, location: `/ring/on${id + 1}` };
    if (kind === 'm') return page('Moved', '', `<meta http-equiv="refresh" content="0; url=/ring/m${1 - id}">`);
    return (
      kind === '' &&
      real('Ring', id, a(`/ring/${(id + 1) % 3}`) + (id ? '' : a('/ring/r0') + a('/ring/m0') + a('/ring/on0')))
    );
  },
});
