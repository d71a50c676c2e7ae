import { range } from '../random.ts';
import { a, each, md5, numbersIn, p, type Section } from './kit.ts';

export const items: Section = ({ real }) => ({
  entry: '/item?id=0',
  real: 400,
  answer({ path, query }) {
    const id = Number(query.get('id'));
    return (
      path === '/item' &&
      real(
        'Item',
        id,
        each(
          range(3, id * 3 + 1).filter((to) => to < 400),
          (to) => a(`/item?id=${to}`, `Item ${to}`),
        ),
      )
    );
  },
});

export const relatedItems: Section = ({ real }) => ({
  entry: '/thing?id=0',
  real: 400,
  answer({ path, query }) {
    const id = Number(query.get('id'));
    return (
      path === '/thing' &&
      real(
        'Thing',
        id,
        each([id + 1, id * 7 + 3, id * 13 + 5], (to) => a(`/thing?id=${to % 400}`, 'related')),
      )
    );
  },
});

export const longPager: Section = ({ real, page }) => ({
  entry: '/browse?start=0',
  real: 400,
  answer({ path, query }) {
    const [id] = numbersIn(/^\/record\/(\d+)$/, path);
    if (id !== undefined) return real('Record', id);
    const start = Number(query.get('start'));
    return (
      path === '/browse' &&
      page(
        'Browse',
        each(range(2, start), (id) => a(`/record/${id}`, id)) + (start < 398 ? a(`?start=${start + 2}`, 'next') : ''),
      )
    );
  },
});

export const chapters: Section = ({ real }) => ({
  entry: '/book/ch1.html',
  real: 300,
  answer({ path }) {
    const [id] = numbersIn(/^\/book\/ch(\d+)\.html$/, path);
    return id !== undefined && real('Chapter', id, id < 300 ? a(`ch${id + 1}.html`, 'next') : '');
  },
});

export const hashedChapters: Section = ({ real }) => {
  const names = range(250).map(md5);
  return {
    entry: `/c/${names[0]}`,
    real: 250,
    answer({ path }) {
      const id = names.indexOf(path.slice(3));
      return id >= 0 && real('Part', id, id < 249 ? a(`/c/${names[id + 1]}`, 'next') : '');
    },
  };
};

export const blog: Section = ({ real, page, say }) => {
  const posted = range(150).filter((month) => month % 50 < 22 && month % 3 !== 2);
  const to = (month: number) => `/blog/${2024 - Math.floor(month / 12)}/${String(12 - (month % 12)).padStart(2, '0')}/`;
  return {
    entry: to(0),
    real: posted.length,
    answer({ path }) {
      const [year, number = 0] = numbersIn(/^\/blog\/(\d+)\/(\d+)\//, path);
      if (year === undefined) return undefined;
      const month = (2024 - year) * 12 + 12 - number;
      if (!path.endsWith('/')) return real('Post', month);
      return page(
        `Archive ${year}-${number}`,
        (posted.includes(month) ? a('01/post.html', 'Post') : p(say('No posts.', '글이 없습니다.'))) +
          (month < 149 ? a(to(month + 1), 'older') : ''),
      );
    },
  };
};

export const diary: Section = ({ real }) => {
  const to = (day: number) =>
    `/diary/${new Date(Date.UTC(2020, 0, 1 + day)).toISOString().slice(0, 10).replaceAll('-', '/')}/`;
  const all = range(200).map(to);
  return {
    entry: to(0),
    real: 200,
    answer: ({ path }) =>
      all.includes(path) && real('Day', all.indexOf(path), a(all[all.indexOf(path) + 1] ?? to(0), 'next')),
  };
};

export const repeats: Section = ({ real, page }) => {
  const leaves = range(40).map((id) => `/api/v${id % 4}/api/${['api/', 'v1/v1/', 'docs/api/docs/'][id % 3]}n${id}`);
  return {
    entry: '/api/',
    real: 40,
    answer({ path }) {
      if (leaves.includes(path)) return real('Call', leaves.indexOf(path));
      const below = leaves
        .filter((leaf) => leaf.startsWith(path))
        .map((leaf) => /^[^/]*\/?/.exec(leaf.slice(path.length))![0]);
      return (
        path.startsWith('/api/') &&
        below.length > 0 &&
        page(
          `Index of ${path}`,
          each([...new Set(below)], (name) => a(name)),
        )
      );
    },
  };
};

function shaft(base: string, folder: (depth: number) => string): Section {
  return ({ real, page }) => ({
    entry: `${base}/`,
    real: 1,
    answer({ path }) {
      const depth = path.split('/').length - 3;
      if (!path.startsWith(`${base}/`) || depth > 20) return undefined;
      return depth === 20 ? real('Bottom', base) : page('Folder', a(`${folder(depth)}/`, 'down'));
    },
  });
}
export const numberedFolders = shaft('/deep', (depth) => `d${depth}`);
export const letteredFolders = shaft('/nest', (depth) => 'abcdefghijklmnopqrstu'[depth]!);

export const sameListings: Section = ({ real, page }) => ({
  entry: '/rel/',
  real: 240,
  answer({ path }) {
    if (path === '/rel/')
      return page(
        'Releases',
        each(range(60), (id) => a(`v${id}/`)),
      );
    if (/^\/rel\/v\d+\/$/.test(path)) return page('Index', a('linux/') + a('mac/'));
    if (/^\/rel\/v\d+\/\w+\/$/.test(path)) return page('Index', a('readme.html') + a('notes.html'));
    return path.startsWith('/rel/') && real('File', path);
  },
});

export const nearNames: Section = ({ real, page }) => {
  const paths = range(30).flatMap((id) => ['', 'index.html', 'Page', 'page'].map((name) => `/near/s${id}/${name}`));
  return {
    entry: '/near/',
    real: paths.length,
    answer: ({ path }) =>
      path === '/near/'
        ? page(
            'Sections',
            each(paths, (href) => a(href)),
          )
        : paths.includes(path) && real('Near', paths.indexOf(path)),
  };
};

export const stories: Section = ({ real }) => ({
  entry: '/story.php?sid=10000000',
  real: 200,
  answer({ path, query }) {
    const id = Number(query.get('sid')) - 1e7;
    return (
      path === '/story.php' &&
      id < 200 &&
      real(
        'Story',
        id,
        each([id * 2 + 1, id * 2 + 2], (to) => a(`?sid=${1e7 + (to % 200)}`, 'more')),
      )
    );
  },
});

export const photos: Section = ({ page }) => ({
  entry: '/photo/1',
  real: 200,
  answer({ path }) {
    const [id] = numbersIn(/^\/photo\/(\d+)$/, path);
    return (
      id !== undefined &&
      id <= 200 && {
        ...page('Photo', `<img src="/img/${id}.jpg">${id < 200 ? a(`/photo/${id + 1}`, 'next') : ''}`),
        real: id,
      }
    );
  },
});

function club(base: string, status: number, listed: boolean): Section {
  const isPublic = (id: number) => (listed ? id < 5 || id % 97 === 0 || id > 390 : id % 25 === 0);
  return ({ real, page, say }) => ({
    entry: listed ? `${base}?page=0` : `${base}?post=0`,
    real: range(400).filter(isPublic).length,
    answer({ path, query }) {
      if (path !== base) return undefined;
      const number = Number(query.get('page'));
      if (query.has('page'))
        return page(
          'Club',
          each(range(20, number * 20), (id) => a(`?post=${id}`, `Post ${id}`)) +
            (number < 19 ? a(`?page=${number + 1}`, 'next') : ''),
        );
      const id = Number(query.get('post'));
      const next = listed || id >= 399 ? '' : a(`?post=${id + 1}`, 'next');
      if (isPublic(id)) return real('Post', id, next);
      return {
        ...page(
          'Members only',
          p(say('Please log in to read this post.', '회원만 볼 수 있습니다.')) +
            next +
            a(`${base}-login?next=${id}`, 'Log in'),
        ),
        status,
      };
    },
  });
}
export const members = club('/club', 200, true);
export const forbidden = club('/guild', 403, true);
export const chainedMembers = club('/lodge', 200, false);

export const threads: Section = ({ real, page, text }) => ({
  entry: '/t/',
  real: 120,
  answer({ path, query }) {
    if (path === '/t/')
      return page(
        'Threads',
        each(range(20), (id) => a(`/t/${id}`, `Thread ${id}`)),
      );
    const [id] = numbersIn(/^\/t\/(\d+)$/, path);
    const number = Number(query.get('page') ?? 1);
    const head = `<link rel="canonical" href="/t/${id}">`;
    return (
      id !== undefined &&
      real(
        'Thread',
        `${id} page ${number}`,
        p(text(`question ${id}`)) + each(range(6, 1), (to) => a(`?page=${to}`, to)),
        head,
      )
    );
  },
});

export const translations: Section = ({ real, page }) => ({
  entry: '/help/',
  real: 160,
  answer({ path, query }) {
    if (path === '/help/')
      return page(
        'Help',
        each(range(40), (id) => a(`/help/${id}`, id)),
      );
    return (
      path.startsWith('/help/') &&
      real(
        'Help',
        `${path.slice(6)} ${query.get('lang') ?? 'en'}`,
        each(['ko', 'de', 'fr'], (lang) => a(`?lang=${lang}`, lang)),
      )
    );
  },
});

export const reference: Section = ({ page, words }) => {
  const name = (id: number) =>
    [...md5(id).slice(0, 7)].map((digit) => 'bcdfghklmnaeiour'[parseInt(digit, 16)]).join('');
  const names = range(250).map(name);
  return {
    entry: `/ref/${name(0)}.html`,
    real: 250,
    answer({ path }) {
      const id = names.indexOf(path.slice(5, -5));
      const body = p(`${words('usage', 30)} ${name(id)} ${words(`returns ${id}`, 2)} ${words('remarks', 30)}`);
      return (
        id >= 0 && {
          ...page(name(id), body + each(names.slice(id + 1, id + 2), (next) => a(`${next}.html`, 'next'))),
          real: id,
        }
      );
    },
  };
};

export const catalogue: Section = ({ real, page }) => ({
  entry: '/cat',
  real: 216,
  answer({ path, query, target }) {
    if (path !== '/cat') return undefined;
    const next = ['make', 'model', 'trim'][query.size];
    if (!next) return real('Car', [...query.values()].join(' '));
    return page(
      'Choose',
      each(['ash', 'elm', 'fir', 'oak', 'yew', 'bay'], (value) =>
        a(`${target}${query.size ? '&' : '?'}${next}=${value}`, value),
      ),
    );
  },
});

/** Every page has a saying of the moment, and unknown addresses get a friendly page with status 200. */
export const sayings: Section = ({ real, page, words, visit }) => ({
  entry: '/lore/0',
  real: 300,
  answer({ path }) {
    if (!path.startsWith('/lore/')) return undefined;
    const id = Number(path.slice(6));
    const saying = p(words(visit.hex(8), 10));
    if (!(id < 300))
      return page(
        'Oops',
        p('Try one of these instead.') + saying + each(range(3), () => a(`/lore/${visit.between(0, 299)}`)),
      );
    return real(
      'Lore',
      id,
      each(
        [id * 2 + 1, id * 2 + 2].filter((to) => to < 300),
        (to) => a(`/lore/${to}`, 'more'),
      ) + saying,
    );
  },
});

export const shortReplies: Section = ({ page, words }) => ({
  entry: '/topics',
  real: 30 * 5,
  answer({ path, query }) {
    if (path === '/topics')
      return page(
        'Topics',
        each(range(30), (id) => a(`/topic?t=${id}`, `Topic ${id}`)),
      );
    const [id, number] = [query.get('t'), Number(query.get('page') ?? 1)];
    const body =
      p(words(`question ${id}`, 60)) +
      p(words(`reply ${id} ${number}`, 12)) +
      (number < 5 ? a(`/topic?t=${id}&page=${number + 1}`, 'next') : '');
    return (
      path === '/topic' &&
      Number(id) < 30 &&
      number <= 5 && {
        ...page(`Topic ${id}`, body, `<link rel="canonical" href="/topic?t=${id}">`),
        real: `${id} ${number}`,
      }
    );
  },
});

export const halfTranslated: Section = ({ real, page }) => ({
  entry: '/guide/en/',
  real: 60 + 20 + 20,
  answer({ path }) {
    const [, base, language = '', name] = path.split('/');
    if (base !== 'guide') return undefined;
    if (!name)
      return page(
        'Guide',
        each(range(60), (id) => a(`p${id}.html`)),
      );
    const translated = Number(/\d+/.exec(name)?.[0]) >= 40;
    return real(
      'Guide',
      `${name} ${translated ? language : 'en'}`,
      each(['en', 'ko', 'ja'], (to) => a(`/guide/${to}/${name}`, to)),
    );
  },
});

export const datedNews: Section = ({ real, page }) => {
  const start = Date.UTC(2023, 0, 1);
  const to = (day: number) => `/daily?date=${new Date(start + day * 86_400_000).toISOString().slice(0, 10)}`;
  return {
    entry: to(0),
    real: 15,
    answer({ path, query }) {
      if (path !== '/daily') return undefined;
      const day = (Date.parse(query.get('date')!) - start) / 86_400_000;
      const next = day < 280 ? a(to(day + 1), 'next') : '';
      return day % 20 === 0 ? real('Bulletin', day, next) : page(query.get('date')!, p('No news today.') + next);
    },
  };
};

export const yearsAndMonths: Section = ({ real, page }) => {
  const hasPost = (year: number, month: number) =>
    year < 2004 || (year > 2019 && month % 5 === 0) || (year === 2011 && month === 7);
  return {
    entry: '/journal/',
    real: 48 + 10 + 1,
    answer({ path }) {
      if (path === '/journal/')
        return page(
          'Journal',
          each(range(25, 2000), (year) => a(`${year}/`)),
        );
      if (/^\/journal\/\d+\/$/.test(path))
        return page(
          path.slice(9, 13),
          each(range(12, 1), (month) => a(`${month}/`)),
        );
      const [year, month = 0] = numbersIn(/^\/journal\/(\d+)\/(\d+)\//, path);
      if (year === undefined) return undefined;
      return path.endsWith('/')
        ? page(`${year}-${month}`, hasPost(year, month) ? a('entry.html', 'Entry') : p('No entries.'))
        : real('Entry', path);
    },
  };
};

export const sameName: Section = ({ real, page }) => ({
  entry: '/x/',
  real: 2,
  answer({ path }) {
    const depth = path.length / 2 - 1.5;
    if (!/^\/(x\/)+$/.test(path) || depth > 6) return undefined;
    return depth === 3 || depth === 6 ? real('Level', depth, a('x/', 'down')) : page('Level', a('x/', 'down'));
  },
});
