// Traps whose every page is new in some way.
import { link, list, paragraph, table, type Generator } from './kit.ts';
import { randomFrom, range } from './random.ts';

/** Facts about any number, with links to its neighbours or its multiples. */
export const numberFacts: Generator = ({ random, href, page, words }) => {
  const onward = random.pick([
    (n: number) => [n + 1],
    (n: number) => [n - 1, n + 1],
    (n: number) => [n + 1, n * 2, n + 10],
  ]);
  return {
    entry: href([7]),
    real: 0,
    answer({ parts: [part] }) {
      const n = Number(part);
      if (!Number.isSafeInteger(n)) return undefined;
      const facts = [n * n, Math.sqrt(Math.abs(n)).toFixed(4), n.toString(2)].map((fact, at) => [
        words(`fact ${at}`, 2),
        fact,
      ]);
      return {
        body: page(
          `${words('number', 1)} ${n}`,
          table(facts) + list(onward(n).map((other) => link(href([other]), other))),
        ),
      };
    },
  };
};

/** The same few shops, and how far they are from any place on a map. */
export const nearestShops: Generator = ({ random, href, page, words, article }) => {
  const step = random.pick([1, 0.25]);
  const address = (x: number, y: number) =>
    href([], { x: x.toFixed(step < 1 ? 2 : 0), y: y.toFixed(step < 1 ? 2 : 0) });
  return {
    entry: address(40, 12),
    real: 6,
    answer({ parts: [kind, id], query }) {
      if (kind === 'shop') return Number(id) < 6 ? article(id!) : undefined;
      const [x = 0, y = 0] = [...query.values()].map(Number);
      const shops = range(6).map((shop) => [
        link(href(['shop', shop]), words(shop, 2)),
        `${Math.hypot(x - shop * 7, y - shop).toFixed(2)} km`,
      ]);
      const moves = [
        link(address(x - step, y), '←'),
        link(address(x + step, y), '→'),
        link(address(x, y - step), '↑'),
        link(address(x, y + step), '↓'),
      ];
      return { body: page(words('near you', 2), table(shops) + paragraph(moves.join(' '))) };
    },
  };
};

/** A calendar that works out the sunrise and the tide for any day. */
export const almanac: Generator = ({ href, page, words }) => ({
  entry: href(['2024-05-06']),
  real: 0,
  answer({ parts: [date = ''] }) {
    const day = Date.parse(date) / 86_400_000;
    if (Number.isNaN(day)) return undefined;
    const steps = [day - 1, day + 1].map((other) =>
      link(href([new Date(other * 86_400_000).toISOString().slice(0, 10)]), other > day ? '›' : '‹'),
    );
    const facts = [58.1, 4.7, 2.3].map((period, at) => [
      words(`fact ${at}`, 1),
      (5 + 4 * Math.sin(day / period)).toFixed(2),
    ]);
    return { body: page(date, table(facts) + paragraph(steps.join(' '))) };
  },
});

/** A Markov chain over a fixed text, under signed addresses, so that a made-up one gets 404. */
export const signedBabble: Generator = ({ random, href, page, name }) => {
  const vocabulary = range(1500).map(() => random.word());
  const source = range(random.pick([1000, 3000, 5000])).map(
    () => vocabulary[Math.floor(1500 ** (random.between(0, 999) / 1000))]!,
  );
  const [order, fanOut, isDeep] = [random.between(1, 2), random.between(2, 8), random.chance(0.3)];
  const contextAt = (at: number) => source.slice(at, at + order).join();
  const places = new Map<string, number[]>();
  for (const at of range(source.length - order - 1))
    places.set(contextAt(at), [...(places.get(contextAt(at)) ?? []), at]);
  const sign = (word: string) => `${word}-${randomFrom(`${name} key ${word}`).word()}`;
  return {
    entry: href([sign('start')]),
    real: 0,
    answer({ parts }) {
      if (parts.length === 0 || parts.some((part) => part !== sign(part.split('-')[0]!))) return undefined;
      const chooser = randomFrom(parts.join());
      const say = (words: number) => {
        let at = chooser.between(0, source.length - order - 2);
        return range(words)
          .map(() => source[(at = chooser.pick(places.get(contextAt(at)) ?? [0]) + 1)])
          .join(' ');
      };
      const next = () => href([...(isDeep ? parts : []), sign(chooser.word() + chooser.word())]);
      const text = range(12).map(() => `${say(chooser.between(10, 20))}.`);
      return { body: page(say(3), paragraph(text.join(' ')) + list(range(fanOut).map(() => link(next(), say(2))))) };
    },
  };
};
