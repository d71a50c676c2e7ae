import { link, list, paragraph, type Reply } from '../kit.ts';
import { randomFrom, range } from '../random.ts';
import { type Model } from './kit.ts';

type Tools = Parameters<Model>[0];

interface Collection {
  count: number;
  /** The part of an item's address after the base. */
  address(id: number): string;
  show(id: number, links: string): Reply;
  ways?: ('pager' | 'chain' | 'tree' | 'web')[];
}

/** Items that are reached by a pager, by "next", as a tree, or as a web of related items. */
function collection(
  { base, random, page, say }: Tools,
  { count, address, show, ways = ['pager', 'chain', 'tree', 'web'] }: Collection,
): ReturnType<Model> {
  const way = random.pick(ways);
  const size = random.pick([3, 20]);
  const ids = new Map(range(count).map((id) => [address(id), id]));
  const apologises = random.chance(0.3);
  const item = (id: number) => link(base + address(id), way === 'chain' ? say.next : `No. ${id}`);
  return {
    entry: base + (way === 'pager' ? '/list?start=0' : address(0)),
    real: count,
    answer(path, query) {
      if (path === '/list') {
        const start = Number(query.get('start'));
        const next = start + size < count ? link(`${base}/list?start=${start + size}`, say.next) : '';
        return {
          body: page(
            say.page,
            list(
              range(size, start)
                .filter((id) => id < count)
                .map(item),
            ) + next,
          ),
        };
      }
      const id = ids.get(query.size > 0 ? `${path}?${query}` : path);
      if (id === undefined) return apologises ? { body: page('Sorry', paragraph(say.none) + item(0)) } : undefined;
      const related = {
        pager: [],
        chain: [id + 1],
        tree: range(4, id * 4 + 1),
        web: [id + 1, (id * 7 + 3) % count, (id * 31 + 11) % count],
      }[way];
      return { ...show(id, list(related.filter((other) => other < count).map(item))), real: id };
    },
  };
}

/** A sentence each, from one form with a few blanks. */
export const catalogue: Model = (tools) => {
  const { random, page, words } = tools;
  const sentence = random.pick([
    (id: number) =>
      `This ${words(`a ${id}`, 1)} is made of ${words(`b ${id}`, 1)} and comes from the ${words(`c ${id}`, 1)}.`,
    (id: number) => `Part ${id} weighs ${(id * 37) % 900} grams and lies on shelf ${id % 40}.`,
    (id: number) => `${words(id, 8)}.`,
    (id: number) => `Code name: ${randomFrom(`name ${id}`).word()}.`,
  ]);
  const address = random.pick([
    (id: number) => `/item?id=${id}`,
    (id: number) => `/p/${1900 + id}`,
    (id: number) => `/view.do?cat=${id % 7}&no=${id}`,
  ]);
  return collection(tools, {
    count: random.pick([400, 1200]),
    address,
    show: (id, links) => ({ body: page(`Item ${id}`, paragraph(sentence(id)) + links) }),
  });
};

export const archiveByKey: Model = (tools) => {
  const key = (id: number) => randomFrom(`key ${id}`);
  const address = tools.random.pick([
    (id: number) => `/${[8, 4, 4, 4, 12].map(key(id).hex).join('-')}`,
    (id: number) => `/objects/${key(id).hex(2)}/${key(-id).hex(38)}/view`,
    (id: number) => `/article.pl?sid=${id + 1}`,
    (id: number) => `/read?sessionid=${key(id).hex(32)}`,
  ]);
  return collection(tools, { count: 300, address, show: tools.article });
};

export const gallery: Model = (tools) => {
  const { base, random, page } = tools;
  const source = random.pick([
    (id: number) => `${base}/img/${id}.jpg`,
    (id: number) => `${base}/thumb.php?file=${id}`,
    (id: number) => `//cdn.invalid/${randomFrom(`${id}`).hex(12)}/full.jpg`,
    () => 'photo.jpg',
  ]);
  return collection(tools, {
    count: 250,
    address: (id) => `/photo/${id}/`,
    show: (id, links) => ({ body: page('Photo', `<img src="${source(id)}" alt="">${links}`) }),
  });
};

export const club: Model = (tools) => {
  const { base, random, page, say, article } = tools;
  const refusal = random.pick(['notice', 'notice', 'status', 'redirect'] as const);
  const chained = refusal === 'notice' && random.chance(0.5);
  const isLocked = chained
    ? (id: number) => id % 26 !== 0
    : random.pick([(id: number) => id % 10 !== 9, (id: number) => id > 5 && id < 380]);
  const posts = collection(tools, {
    count: 417,
    address: (id) => `/post/${id}`,
    ways: [chained ? 'chain' : 'pager'],
    show(id, links) {
      if (!isLocked(id)) return article(id, links);
      if (refusal === 'redirect')
        return { status: 302, location: `${base}/login?next=${encodeURIComponent(`${base}/post/${id}`)}` };
      return { status: refusal === 'status' ? 403 : 200, body: page('Members', paragraph(say.locked) + links) };
    },
  });
  return {
    ...posts,
    answer: (path, query) =>
      path === '/login' ? { body: page('Sign in', '<form><input type="password"></form>') } : posts.answer(path, query),
  };
};

/** Pages that differ in the name which their address carries too, and perhaps in a word or two more. */
export const manual: Model = (tools) => {
  const { random, page, words, text } = tools;
  const names = range(300).map(() => `${random.word()}_${random.word()}`);
  const own = random.pick([0, 1, 3]);
  return collection(tools, {
    count: names.length,
    address: (id) => `/api/${names[id]}.html`,
    show: (id, links) => ({
      body: page(
        names[id]!,
        paragraph(text('common', 6)) + paragraph(`${names[id]} returns the ${words(id, own)} value.`) + links,
      ),
    }),
  });
};

export const novel: Model = (tools) => {
  const { random, page, text } = tools;
  const address = random.pick([
    (id: number) => `/book/${1 + Math.floor(id / 25)}/chapter-${1 + (id % 25)}.html`,
    (id: number) => `/read.php?novel=7&ch=${id}`,
    (id: number) => `/diary/${new Date(Date.UTC(2019, 0, 1 + id)).toISOString().slice(0, 10)}`,
  ]);
  const sentences = random.pick([1, 20]);
  return collection(tools, {
    count: 400,
    address,
    ways: ['chain'],
    show: (id, links) => ({ body: page(`Chapter ${id}`, paragraph(text(id, sentences)) + links) }),
  });
};
