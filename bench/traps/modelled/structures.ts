import { link, list, paragraph } from '../kit.ts';
import { randomFrom, range } from '../random.ts';
import { lastNumber, type Model } from './kit.ts';

/** Hundreds of pages, long stretches of which list nothing new. */
export const sparsePager: Model = ({ base, random, page, article, say }) => {
  const every = random.pick([1, 10, 28]);
  const pages = every * Math.floor(280 / every) + 1;
  const endless = random.chance(0.5);
  const pinned = random.chance(0.5) ? link(`${base}/entry/0`, '★') : '';
  return {
    entry: `${base}/?start=0`,
    real: Math.ceil(pages / every),
    answer(path, query) {
      if (path.startsWith('/entry')) return lastNumber(path) < pages ? article(lastNumber(path)) : undefined;
      const at = Number(query.get('start')) / 20;
      const next = endless || at + 1 < pages ? link(`${base}/?start=${(at + 1) * 20}`, say.next) : '';
      return {
        body: page(say.page, pinned + (at % every === 0 && at < pages ? link(`${base}/entry/${at}`, at) : '') + next),
      };
    },
  };
};

/** A blog's archive by year, month and day, most of them empty. */
export const blogArchive: Model = ({ base, random, page, article, words, say }) => {
  const way = random.pick(['sidebar', 'walk', 'days'] as const);
  const months = way === 'days' ? 24 : 180;
  const hasPost = (month: number) =>
    month === months - 1 || month % 25 === 0 || (month % 50 < 25 && randomFrom(`${month}`).chance(0.3));
  const inQuery = random.chance(0.4);
  const address = (month: number, day?: number) => {
    const parts = [2008 + Math.floor(month / 12), 1 + (month % 12), day ?? []]
      .flat()
      .map((part) => String(part).padStart(2, '0'));
    return inQuery ? `${base}/?m=${parts.join('')}` : `${base}/${parts.join('/')}/`;
  };
  return {
    entry: way === 'walk' ? address(months - 1) : `${base}/`,
    real: range(months).filter(hasPost).length,
    answer(path, query) {
      if (path.startsWith('/post')) return article(path);
      const [, year, number, day] = /(\d{4})\/?(\d\d)\/?(\d\d)?/.exec(`${path}${query}`) ?? [];
      if (!year)
        return { body: page(words('archive'), list(range(months).map((month) => link(address(month), month)))) };
      const month = (Number(year) - 2008) * 12 + Number(number) - 1;
      if (month < 0 || month >= months) return undefined;
      const title = [year, number, day].join(' ');
      if (way === 'days' && !day)
        return {
          body: page(
            title,
            range(28, 1)
              .map((each) => link(address(month, each), each))
              .join(' '),
          ),
        };
      const due = hasPost(month) && (!day || Number(day) === 1 + ((month * 11) % 28));
      const steps = way === 'walk' ? [month - 1, month + 1].filter((other) => other >= 0 && other < months) : [];
      return {
        body: page(
          title,
          paragraph(
            due ? link(`${base}/post/${randomFrom(`${month}`).word()}-${month}`, words(`post ${month}`)) : say.none,
          ) + list(steps.map((other) => link(address(other), '·'))),
        ),
      };
    },
  };
};

/** A mirror of releases: listings that are the same byte for byte, deep, and repeat their names honestly. */
export const mirror: Model = ({ base, random, page, text }) => {
  const levels = random.pick([
    [range(90).map((minor) => `v1.${minor}`), ['docs'], ['api']],
    [range(12, 2010).map(String), range(12, 1).map((month) => String(month).padStart(2, '0'))],
    [
      ['api', 'web'],
      ['v1', 'v2'],
      ['api', 'web'],
      ['v1', 'v2'],
      ['api', 'web'],
    ],
    range(22).map((level) => [`level${level}`]),
    range(20).map(() => ['src']),
    [range(15).map(() => random.word()), ['stable', 'testing'], ['amd64', 'arm64', 'i386']],
  ]);
  const file = random.pick(['README.html', 'package.tar.gz']);
  const echoes = random.chance(0.4);
  // Where names repeat, only a file's length tells a mirror from a cycle.
  const sized = new Set(levels.flat()).size < levels.flat().length;
  return {
    entry: `${base}/`,
    real: levels.reduce((product, names) => product * names.length, 1),
    answer(path) {
      const folders = path.split('/').slice(1, -1);
      if (!folders.every((folder, level) => levels[level]?.includes(folder))) return undefined;
      if (path.endsWith('/'))
        return {
          body: page(
            echoes ? `Index of ${path}` : 'Index',
            list((levels[folders.length]?.map((name) => `${name}/`) ?? [file]).map((name) => link(name, name))),
          ),
        };
      if (folders.length < levels.length || !path.endsWith(file)) return undefined;
      return file.endsWith('.gz')
        ? { real: path, type: 'application/octet-stream', sized, body: path.repeat(randomFrom(path).between(1, 999)) }
        : { real: path, body: page('Read me', paragraph(text(path, 1))) };
    },
  };
};

/** Later pages repeat a long opening post above short replies. Most threads have one page, which `page=1` repeats. */
export const forum: Model = ({ base, random, page, words, text, say }) => {
  const lengths = range(60).map((id) => (id < 20 ? 1 : random.pick([1, 1, 2, 5, 15])));
  const address = random.pick([
    (id: number, at?: number) => `${base}/viewtopic.php?t=${id}${at ? `&start=${(at - 1) * 10}` : ''}`,
    (id: number, at?: number) => `${base}/threads/topic.${id}/${at ? `page-${at}` : ''}`,
    (id: number, at?: number) => `${base}/t/${id}${at ? `?page=${at}` : ''}`,
  ]);
  const [opening, replies] = [random.pick([0, 12]), random.pick([1, 5])];
  const pages = new Map(
    lengths.flatMap((length, id) => range(length + 1).map((at) => [address(id, at), [id, at || 1]] as const)),
  );
  return {
    entry: `${base}/`,
    real: lengths.reduce((sum, length) => sum + length),
    answer(path, query) {
      if (path === '/')
        return { body: page(words('forum'), list(range(60).map((id) => link(address(id), words(`title ${id}`))))) };
      const [id, at] = pages.get(`${base}${path}${query.size > 0 ? `?${query}` : ''}`) ?? [];
      if (id === undefined || !at) return undefined;
      const posts =
        paragraph(text(id, opening)) +
        range(replies)
          .map((reply) => paragraph(words(`${id} ${at} ${reply}`, 7)))
          .join('');
      const pager = link(address(id, 1), 1) + (at < lengths[id]! ? link(address(id, at + 1), say.next) : '');
      return {
        real: `${id} ${at}`,
        body: page(words(`title ${id}`), posts + pager, `<link rel="canonical" href="${address(id)}">`),
      };
    },
  };
};

/** Every page in every language. Where there is no translation yet, the original is shown. */
export const localised: Model = ({ base, random, article }) => {
  const languages = ['en', 'ko', 'ja', 'de', 'fr'];
  const address = random.pick([
    (id: number, language: string) => `${base}/${language}/topic-${id}`,
    (id: number, language: string) => `${base}/topic-${id}?hl=${language}`,
    (id: number, language: string) => `${base}/topic-${id}.${language}.html`,
  ]);
  const isTranslated = random.pick([
    () => true,
    (_: number, language: string) => language !== 'ko',
    (id: number) => id % 3 === 2,
    (id: number) => id >= 6,
  ]);
  const shown = (id: number, language: string) => `${id} ${isTranslated(id, language) ? language : 'en'}`;
  const pages = new Map(
    range(50).flatMap((id) => languages.map((language) => [address(id, language), [id, language]] as const)),
  );
  return {
    entry: address(0, 'en'),
    real: new Set([...pages.values()].map(([id, language]) => shown(id, language))).size,
    answer(path, query) {
      const [id, language] = pages.get(`${base}${path}${query.size > 0 ? `?${query}` : ''}`) ?? [];
      if (id === undefined || !language) return undefined;
      const below = range(3, id * 3 + 1)
        .filter((other) => other < 50)
        .map((other) => link(address(other, language), other));
      return article(
        shown(id, language),
        list([...below, ...languages.map((other) => link(address(id, other), other))]),
      );
    },
  };
};
