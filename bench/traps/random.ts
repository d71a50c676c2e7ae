import { createHash } from 'node:crypto';

/** The same seed gives the same sequence. */
export function randomFrom(seed: string) {
  let state = createHash('md5').update(seed).digest().readUInt32LE();
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    const twice = mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61));
    return ((twice ^ (twice >>> 14)) >>> 0) / 2 ** 32;
  };
  const between = (min: number, max: number) => min + Math.floor(next() * (max - min + 1));
  const pick = <Item>(items: ArrayLike<Item>) => items[between(0, items.length - 1)]!;
  const characters = (alphabet: string, length: number) =>
    range(length)
      .map(() => pick(alphabet))
      .join('');
  const word = () =>
    range(between(2, 4))
      .map(() => pick('bdfghklmnprstvz') + pick('aeiou'))
      .join('');
  const hex = (length: number) => characters('0123456789abcdef', length);
  return { between, pick, characters, word, hex, chance: (share: number) => next() < share };
}

export type Random = ReturnType<typeof randomFrom>;

export const range = (count: number, first = 0) => Array.from({ length: count }, (_, index) => first + index);
