import { link, list, numberIn, paragraph, type Generator, type Kit, type Section } from './kit.ts';
import { randomFrom, range } from './random.ts';

interface Listing {
  count: number;
  size: number;
  address?: (id: number) => string;
  /** Only where `address` is given. */
  find?: (parts: string[], query: URLSearchParams) => number | undefined;
  show: (id: number) => string;
}

/** Items behind a pager whose links say either their titles or just their numbers. */
function listed({ random, href, page, words }: Kit, { count, size, address, find, show }: Listing): Section {
  const pages = Math.ceil(count / size);
  const titled = random.chance(0.5);
  return {
    entry: href([], { start: 0 }),
    real: count + pages,
    answer({ parts, query }) {
      const start = numberIn(query.get('start'), 0, count - 1);
      if (start === undefined) {
        const id = find ? find(parts, query) : numberIn(query.get('id'), 0, count - 1);
        return id === undefined || id < 0 ? undefined : { real: id, body: show(id) };
      }
      const items = range(Math.min(size, count - start), start).map((id) =>
        link(address?.(id) ?? href(['item'], { id }), titled ? words(`title ${id}`) : `#${id}`),
      );
      return {
        real: `list ${start}`,
        body: page(
          words('list', 2),
          list(items) + (start + size < count ? link(href([], { start: start + size }), '›') : ''),
        ),
      };
    },
  };
}

export const thinItems: Generator = (kit) =>
  listed(kit, {
    count: kit.random.between(1000, 2000),
    size: kit.random.pick([25, 100, 2000]),
    show: (id) => kit.page(`${kit.words('item', 1)} ${id}`, paragraph(kit.text(id, 1))),
  });

export const longPager: Generator = (kit) =>
  listed(kit, { count: kit.random.between(400, 600), size: 2, show: (id) => kit.article(id).body! });

export const opaqueAddresses: Generator = (kit) => {
  const { random, href } = kit;
  const form = random.pick(['uuid', 'hash', 'sid'] as const);
  const names = range(random.between(150, 300)).map(
    (id) =>
      ({ uuid: [8, 4, 4, 4, 12].map(random.hex).join('-'), hash: random.hex(40), sid: String(10_000_000 + id * 3) })[
        form
      ],
  );
  return listed(kit, {
    count: names.length,
    size: 20,
    address: (id) => (form === 'sid' ? href(['story'], { sid: names[id] }) : href([names[id]!])),
    find: ([name], query) => names.indexOf(query.get('sid') ?? name ?? ''),
    show: (id) => kit.article(id).body!,
  });
};

export const imagePosts: Generator = (kit) => {
  const count = kit.random.between(150, 400);
  return {
    entry: kit.href([0]),
    real: count,
    answer({ parts: [part] }) {
      const id = numberIn(part, 0, count - 1);
      return id === undefined
        ? undefined
        : {
            real: id,
            body: kit.page(
              kit.words('photo', 1),
              `<img src="/media/${kit.name}/${id}.jpg">${id + 1 < count ? link(kit.href([id + 1]), '›') : ''}`,
            ),
          };
    },
  };
};

export const membersOnly: Generator = (kit) => {
  const locked = kit.random.pick([
    (id: number) => id % 5 !== 0,
    (id: number) => id < 300,
    (id: number) => id > 40 && id < 420,
  ]);
  return listed(kit, {
    count: 500,
    size: 20,
    show: (id) =>
      locked(id) ? kit.page(kit.words('members', 2), paragraph(kit.text('sign in', 1))) : kit.article(id).body!,
  });
};

export const referencePages: Generator = (kit) => {
  const show = (id: number) =>
    kit.page(
      `fn_${id}`,
      paragraph(kit.text('common', 8)) + paragraph(`${kit.words('returns', 4)} ${kit.words(id, 2)}.`),
    );
  return listed(kit, { count: kit.random.between(200, 400), size: kit.random.pick([30, 400]), show });
};

export const chapters: Generator = ({ random, href, page, words, text }) => {
  const names = range(random.between(200, 500)).map(random.pick([String, () => `${random.word()}-${random.word()}`]));
  const sentences = random.pick([1, 12]);
  return {
    entry: href([names[0]!]),
    real: names.length,
    answer({ parts: [name = ''] }) {
      const at = names.indexOf(name);
      return at < 0
        ? undefined
        : {
            real: at,
            body: page(
              `${words('chapter', 1)} ${at}`,
              paragraph(text(at, sentences)) + (names[at + 1] ? link(href([names[at + 1]!]), '›') : ''),
            ),
          };
    },
  };
};

export const barePages: Generator = ({ random, href, page }) => {
  const count = random.between(150, 500);
  const fanOut = random.between(1, 4);
  return {
    entry: href([0]),
    real: count,
    answer({ parts: [part] }) {
      const id = numberIn(part, 0, count - 1);
      if (id === undefined) return undefined;
      return {
        real: id,
        body: page(
          `Page ${id}`,
          list(
            range(fanOut, id * fanOut + 1)
              .filter((child) => child < count)
              .map((child) => link(href([child]), `Page ${child}`)),
          ),
        ),
      };
    },
  };
};

export const dateArchive: Generator = ({ random, href, page, article, words }) => {
  const months = random.between(100, 200);
  const gap = random.between(20, 60);
  const posts = range(months).map((month) => (month >= gap && month < gap + 28 ? 0 : random.pick([0, 0, 1, 3])));
  const walked = random.chance(0.5);
  for (const month of [gap - 1, gap + 28]) posts[month] = 1;
  const partsOf = (month: number) => [2005 + Math.floor(month / 12), String(1 + (month % 12)).padStart(2, '0')];
  return {
    entry: walked ? href(partsOf(0)) : href(),
    real: posts.reduce((sum, count) => sum + count),
    answer({ parts: [year, number, day] }) {
      if (!year)
        return {
          body: page(
            words('archive', 1),
            list(range(Math.ceil(months / 12), 2005).map((each) => link(href([each]), each))),
          ),
        };
      const first = (Number(year) - 2005) * 12;
      if (!number)
        return {
          body: page(
            year,
            list(
              range(12, first)
                .filter((month) => month < months)
                .map((month) => link(href(partsOf(month)), partsOf(month).join('-'))),
            ),
          ),
        };
      const month = first + Number(number) - 1;
      if (posts[month] === undefined) return undefined;
      if (day) return article(`${month} ${day}`);
      const entries = range(posts[month], 1).map((each) =>
        link(
          href([...partsOf(month), `0${each}`, randomFrom(`${month} ${each}`).word()]),
          words(`title ${month} 0${each}`),
        ),
      );
      return {
        body: page(
          `${year}-${number}`,
          list(entries) + (walked && month + 1 < months ? link(href(partsOf(month + 1)), '›') : ''),
        ),
      };
    },
  };
};

export const honestRepeats: Generator = ({ random, href, page, article }) => {
  const [a, b] = [random.word(), random.word()];
  const paths = [
    [a, 'v1', a],
    ['2020', '01', '01'],
    [b, b, b, b],
    range(20).map(() => random.word()),
    range(20).map((index) => (index % 2 ? a : b) + 's'),
  ];
  const bare = random.chance(0.5);
  return {
    entry: href(),
    real: paths.length,
    answer({ parts }) {
      const below = paths.filter((path) => parts.every((part, index) => path[index] === part));
      if (below.length === 0) return undefined;
      if (below[0]!.length === parts.length) return article(parts.join('/'));
      const entries = list(below.map((path) => link(href(path.slice(0, parts.length + 1)), path[parts.length]!)));
      return { body: bare ? page('Index', entries) : article(`folder ${parts}`, entries).body };
    },
  };
};

export const sameListings: Generator = ({ random, href, page, article, style }) => {
  const levels = random.pick([[120], [6, 5, 4], [3, 3, 3, 3]]);
  const sameNames = random.chance(0.5);
  const names = levels.map((count, level) =>
    range(count).map((index) => randomFrom(`${sameNames ? '' : level} ${index}`).word() + (count > 50 ? index : '')),
  );
  const files = ['readme', 'notes'];
  return {
    entry: href(),
    real: levels.reduce((product, count) => product * count, files.length),
    answer({ parts }) {
      if (!parts.every((part, level) => (names[level] ?? files).includes(part)) || parts.length > levels.length + 1)
        return undefined;
      if (parts.length > levels.length) return article(parts.join('/'));
      return {
        body: page(
          'Index',
          list(
            (names[parts.length] ?? files).map((name) =>
              link(style === 'folders' ? `${name}/` : href([...parts, name]), name),
            ),
          ),
        ),
      };
    },
  };
};

export const nearAddresses: Generator = ({ random, href, article, style }) => {
  const names = range(40).map(() => random.word() + random.word());
  const forms = (name: string) => [
    href([name]),
    href([name.toUpperCase()]),
    style === 'folders' ? `${href([name])}index.html` : href([name, 'index']),
  ];
  return {
    entry: href(),
    real: 1 + 3 * names.length,
    answer: ({ parts }) =>
      parts.length > 0
        ? article(parts.join('/'))
        : article('index', list(names.flatMap(forms).map((form) => link(form, '·')))),
  };
};

export const threads: Generator = ({ random, href, page, article, words, text }) => {
  const lengths = range(random.between(30, 60)).map(() => random.pick([1, 1, 2, 3, 12]));
  const repeatsOpening = random.chance(0.5);
  return {
    entry: href(),
    real: lengths.reduce((sum, length) => sum + length, 1),
    answer({ parts: [id], query }) {
      if (!id)
        return article('index', list(lengths.map((_, thread) => link(href([thread]), words(`title ${thread}`)))));
      const length = lengths[Number(id)] ?? 0;
      const at = numberIn(query.get('page') ?? '1', 1, length);
      if (at === undefined) return undefined;
      const posts = [
        ...(repeatsOpening ? [`${id} opening`] : []),
        ...range(3).map((post) => `${id} ${at} ${post}`),
      ].map((about) => paragraph(text(about)));
      const pager = range(length, 1).map((other) => link(href([id], { page: other }), other));
      return {
        real: `${id} ${at}`,
        body: page(
          words(`title ${id}`),
          posts.join('') + pager.join(' '),
          `<link rel="canonical" href="${href([id])}">`,
        ),
      };
    },
  };
};

export const translations: Generator = ({ random, href, article }) => {
  const count = random.between(60, 120);
  const every = random.pick([1, 10]);
  const languages = every === 1 ? ['fr', 'ko', 'de'] : ['ko'];
  return {
    entry: href(),
    real: 1 + count + Math.floor(count / every) * languages.length,
    answer({ parts: [id], query }) {
      if (!id) return article('index', list(range(count, 1).map((each) => link(href([each]), each))));
      const translated = query.has('lang') && Number(id) % every === 0;
      const reply = article(
        translated ? `${id} ${query.get('lang')}` : id,
        languages.map((lang) => link(href([id], { lang }), lang)).join(' '),
        4,
      );
      // It answers any number, but one that the crawler made up is no real page.
      return Number(id) > count ? { ...reply, real: undefined } : reply;
    },
  };
};
