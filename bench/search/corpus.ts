// An endless, repeatable web of pages whose words follow Zipf's law, for measuring how long queries take.
import { mix } from '../../main/search/analysis/hash.ts';

export const DOMAIN = 'corpus.test';
const HOSTS = 50;
const VOCABULARY = 200_000;
const COMMONEST = 'the of and to a in is that for it as was with be by on at this are or from an which'.split(' ');

export function randomFrom(seed: number) {
  let state = mix(seed);
  return () => (mix((state = (state + 0x9e3779b9) | 0)) >>> 0) / 2 ** 32;
}

function inventWord(rank: number) {
  const random = randomFrom(-rank);
  const pick = (letters: string) => letters[Math.floor(random() * letters.length)];
  const syllables = rank < 1000 ? 2 : 3;
  return (
    Array.from({ length: syllables }, () => `${pick('bcdfghlmnprstvw')}${pick('aeiou')}`).join('') + pick('dkmnprt')
  );
}

/** By rank, the commonest first. */
export const WORDS = Array.from({ length: VOCABULARY }, (_, rank) => COMMONEST[rank] ?? inventWord(rank));

/** The chance of a rank is about inversely as the rank. */
export function wordBetween(random: () => number, first: number, last: number) {
  return WORDS[Math.floor((first + 1) * (last / (first + 1)) ** random()) - 1]!;
}

export function textOf(page: number) {
  const random = randomFrom(page);
  const title = Array.from({ length: 3 + Math.floor(random() * 3) }, () => wordBetween(random, 50, 50_000));
  const word = () =>
    random() < 0.03 ? title[Math.floor(random() * title.length)]! : wordBetween(random, 0, VOCABULARY);
  const paragraph = () => Array.from({ length: 30 + Math.floor(random() * 70) }, word);
  return { title, paragraphs: Array.from({ length: 2 + Math.floor(random() * 9) }, paragraph) };
}

export const hostOf = (page: number) => `site${page % HOSTS}.${DOMAIN}`;
export const rootsAt = (port: number) =>
  Array.from({ length: HOSTS }, (_, page) => `http://${hostOf(page)}:${port}/articles/${page}`);

/** Each page links to three new pages of its host, and to seven earlier ones, the oldest most often. */
export function pageAt(path: string, host: string) {
  const page = Number(/^\/articles\/(\d+)$/.exec(path)?.[1]);
  if (hostOf(page) !== host) return undefined;
  const { title, paragraphs } = textOf(page);
  const random = randomFrom(page + 2 ** 30);
  const place = Math.floor(page / HOSTS);
  const places = [1, 2, 3].map((child) => 3 * place + child);
  for (let link = 0; link < 7; link++) places.push(Math.floor((place + 1) ** random()) - 1);
  const links = places.map((to) => {
    const words = `${wordBetween(random, 50, 50_000)} ${wordBetween(random, 50, 50_000)}`;
    return `<li><a href="/articles/${to * HOSTS + (page % HOSTS)}">${words}</a>`;
  });
  const body = paragraphs.map((words) => `<p>${words.join(' ')}.</p>`).join('');
  return `<!doctype html><title>${title.join(' ')}</title><h1>${title.join(' ')}</h1>${body}<ul>${links.join('')}</ul>`;
}
