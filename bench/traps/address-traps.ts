import { escapeHtml, link, list, numberIn, paragraph, type Generator } from './kit.ts';
import { range } from './random.ts';

export const cycle: Generator = ({ random, href, article }) => {
  const length = random.between(3, 12);
  return {
    entry: href([0]),
    real: length,
    answer({ parts: [first, second] }) {
      if (first === 'go') return { status: 302, location: href(['go', (Number(second) + 1) % 3]) };
      const at = numberIn(first, 0, length - 1);
      return at === undefined
        ? undefined
        : article(at, link(href([(at + 1) % length]), '→') + link(href(['go', 0]), '↻'));
    },
  };
};

export const spellings: Generator = ({ random, href, article }) => {
  const count = random.between(20, 60);
  const ways = (id: number) => [href([id]), `${href([id])}#top`, href([id], { utm_source: id }), `/x/..${href([id])}`];
  return {
    entry: href(),
    real: count + 1,
    answer: ({ parts: [id] }) =>
      id
        ? article(id)
        : article(
            'index',
            list(
              range(count)
                .flatMap(ways)
                .map((way) => link(way, '·')),
            ),
          ),
  };
};

export const folderCycle: Generator = ({ random, href, article, page }) => {
  const loops = range(random.between(1, 3)).map(() => random.word());
  const files = range(random.between(2, 12)).map(() => random.word());
  const echoes = random.chance(0.5);
  return {
    entry: href(),
    real: files.length + 1,
    answer({ parts }) {
      const last = parts.at(-1) ?? '';
      if (!parts.slice(0, -1).every((part) => loops.includes(part))) return undefined;
      if (files.includes(last)) return article(last);
      if (last && !loops.includes(last)) return undefined;
      const entries = [...loops, ...files].sort().map((entry) => link(href([...parts, entry]), entry));
      return { real: 'listing', body: page(echoes ? `Index of ${escapeHtml(href(parts))}` : 'Files', list(entries)) };
    },
  };
};

export const catchAll: Generator = ({ random, href, article }) => {
  const names = range(random.between(1, 6)).map(() => random.word());
  return {
    entry: href(),
    real: 1,
    answer: ({ parts }) => article('only', list(names.map((name) => link(href([...parts, name]), name)))),
  };
};

export const growingQuery: Generator = ({ random, href, article }) => {
  const name = random.word();
  const nests = random.chance(0.5);
  return {
    entry: href(),
    real: 1,
    answer({ query, url }) {
      const grown = (value: string) =>
        nests
          ? href([], { [name]: url.pathname + url.search, v: value })
          : href([], [...query, [name, `${value}${query.size}`]]);
      return article('only', link(grown('a'), '1') + link(grown('b'), '2'));
    },
  };
};

export const sessionToken: Generator = ({ random, visit, href, article }) => {
  const count = random.between(15, 200);
  const name = random.pick(['sid', 's', random.word()]);
  const token = random.pick([
    () => visit.hex(32),
    () => visit.hex(8),
    () => visit.characters('abcdefghijklmnopqrstuvwxyz', 12),
    () => String(visit.between(1e8, 1e9 - 1)),
  ]);
  const inPath = random.chance(0.35);
  const fanOut = random.between(1, 6);
  return {
    entry: inPath ? href([token(), 0]) : href([0]),
    real: count,
    answer({ parts }) {
      const id = numberIn(parts.at(-1), 0, count - 1);
      if (id === undefined) return undefined;
      const session = token();
      const targets = [0, Math.floor(id / 2), ...range(fanOut, id * fanOut + 1)].filter((target) => target < count);
      return article(
        id,
        list(
          targets.map((target) => link(inPath ? href([session, target]) : href([target], { [name]: session }), target)),
        ),
      );
    },
  };
};

export const nearCopies: Generator = ({ random, visit, href, page, words, text }) => {
  let views = 100;
  const changing = random.pick([
    () => `${words('clock', 2)} 10:${visit.between(10, 59)}:${visit.between(10, 59)}`,
    () => `${words('counter', 2)} ${views++}`,
    () => text(`quotation ${visit.between(0, 1e9)}`, 1),
    () => text(`quotation ${visit.between(0, 30)}`, 1),
  ]);
  const links = random.between(1, 3);
  return {
    entry: href(),
    real: 1,
    answer: () => ({
      real: 'only',
      body: page(
        words('title'),
        paragraph(text('body', 6)) +
          paragraph(changing()) +
          list(range(links).map(() => link(href([], { r: visit.hex(10) }), '↻'))),
      ),
    }),
  };
};

export const endlessResponse: Generator = ({ random, href, article }) => {
  const streams = random.between(2, 40);
  const endless = random.pick(['flood', 'drip'] as const);
  return {
    entry: href(),
    real: 2,
    answer({ parts: [first] }) {
      if (first === 'live') return { endless };
      return first
        ? article(first)
        : article(
            'index',
            list([...range(streams).map((id) => link(href(['live', id]), id)), link(href(['about']), '?')]),
          );
    },
  };
};
