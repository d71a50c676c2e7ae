import { createHash } from 'node:crypto';
import type { Reply } from '../kit.ts';
import { randomFrom, range } from '../random.ts';

export const WORDED_STYLES = ['tiny', 'salad', 'korean', 'heavy', 'marked'] as const;
/** Pages that differ only in figures cannot always be told from a trap, so the benchmark leaves `numbered` out. */
export type Style = (typeof WORDED_STYLES)[number] | 'numbered';

/** These sites answer any number, as careless servers do. A page past this one was made up by the crawler. */
export const HIGHEST_LINKED = 1000;

const FEW_WORDS = `apple river stone cloud maple tiger ocean piano lemon cedar delta ember frost grape honey ivory
  jade koala lunar mango noble olive pearl quartz raven solar tulip umber violet wheat`.split(/\s+/);

export const a = (href: string, text: string | number = href) =>
  `<a href="${href.replaceAll('&', '&amp;')}">${text}</a> `;
export const md5 = (text: string | number) => createHash('md5').update(String(text)).digest('hex');
export const p = (text: string) => `<p>${text}</p>`;
export const each = <Item>(items: readonly Item[], show: (item: Item, index: number) => string) =>
  items.map(show).join('');

/**
 * Pages as plain as those of a quick test: hardly any template, and text from a few words.
 * `marked` pages differ only in numbers and one word; `heavy` ones share a long menu and footer.
 */
export function kitOf(style: Style, siteSeed: string, section: string) {
  const seed = `${siteSeed} ${section}`;
  const words = (about: string | number, count: number, from = seed) => {
    const random = randomFrom(`${from} ${about}`);
    const syllable = () => String.fromCharCode(0xac00 + 28 * random.between(0, 398));
    const word = () =>
      style === 'korean'
        ? syllable() + syllable() + syllable()
        : style === 'tiny'
          ? random.word()
          : random.pick(FEW_WORDS);
    return range(count).map(word).join(' ');
  };
  const say = (english: string, korean: string) => (style === 'korean' ? korean : english);
  const text = (about: string | number) =>
    style === 'numbered'
      ? `This is ${about}, marker x${randomFrom(`${seed} ${about}`).between(1, 1e6)}.`
      : style === 'marked'
        ? `This is the page about ${about}. Its marker is ${randomFrom(`${seed} ${about}`).characters('abcdefghijklmnopqrstuvwxyz', 9)}.`
        : `${words(about, style === 'salad' ? 30 : 12)}.`;
  const menu = each(range(25), (index) => `<li>${a('/', words(`menu ${index}`, 2, siteSeed))}</li>`);
  const footer = each(range(6), (index) => p(words(`footer ${index}`, 40, siteSeed)));
  const page = (title: string, body: string, head = ''): Reply => ({
    body:
      style === 'heavy'
        ? `<title>${title} | Acme</title>${head}<div><ul>${menu}</ul></div><div><h1>${title}</h1>${body}</div><div>${footer}</div>`
        : `<title>${title}</title>${head}${style === 'salad' ? '' : `<h1>${title}</h1>`}${body}`,
  });
  return {
    words,
    text,
    say,
    page,
    /** Differs at every request. */
    visit: randomFrom(`visits ${seed}`),
    real: (kind: string, id: string | number, more = '', head = ''): Reply => ({
      ...page(`${say(kind, '글')} ${id}`, p(text(`${kind} ${id}`)) + more, head),
      real: parseInt(`${id}`) > HIGHEST_LINKED ? undefined : `${kind} ${id}`,
    }),
  };
}

/** The numbers that an expression captures; none where it does not match. */
export const numbersIn = (expression: RegExp, text: string) => expression.exec(text)?.slice(1).map(Number) ?? [];

export interface Asked {
  /** Unescaped. */
  path: string;
  query: URLSearchParams;
  /** Path and query as they were sent. */
  target: string;
}

export type Section = (kit: ReturnType<typeof kitOf>) => {
  entry: string;
  real: number;
  answer(asked: Asked): Reply | undefined | false;
};
