import { randomFrom, range, type Random } from './random.ts';

export type Query = Record<string, string | number | undefined> | [string, string][];

/** A request as a section sees it, whatever the site's style of URL. */
export interface Asked {
  parts: string[];
  query: URLSearchParams;
  url: URL;
}

export interface Reply {
  status?: number;
  location?: string;
  type?: string;
  body?: string;
  /** It is sent with its length, as a static file is. */
  sized?: boolean;
  /** The real page that this is, under whatever address. Only its first request is not wasted. */
  real?: string | number;
  endless?: 'flood' | 'drip';
}

/** One trap or look-alike. */
export interface Section {
  entry: string;
  /** How many real pages it has. */
  real: number;
  /** Undefined is a 404. */
  answer(asked: Asked): Reply | undefined;
}

export type Generator = (kit: Kit) => Section;

export const ADDRESS_STYLES = ['folders', 'files', 'scripts', 'route', 'router'] as const;
export type AddressStyle = (typeof ADDRESS_STYLES)[number];

const LANGUAGES = {
  en: { gap: ' ', word: (random: Random) => random.word() },
  ko: {
    gap: ' ',
    word: (random: Random) =>
      range(random.between(2, 3))
        .map(() => String.fromCharCode(0xac00 + 28 * random.between(0, 398)))
        .join(''),
  },
  zh: {
    gap: '',
    word: (random: Random) =>
      range(2)
        .map(() => String.fromCharCode(0x4e00 + random.between(0, 2000)))
        .join(''),
  },
  ru: { gap: ' ', word: (random: Random) => random.characters('бвгдклмнпрстаеиоу', random.between(3, 8)) },
};

export const escapeHtml = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
export const link = (href: string, label: string | number) => `<a href="${escapeHtml(href)}">${label}</a>`;
export const list = (items: string[]) => `<ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>`;
export const table = (rows: (string | number)[][]) =>
  `<table>${rows.map((cells) => `<tr><td>${cells.join('</td><td>')}</td></tr>`).join('')}</table>`;
export const paragraph = (text: string) => `<p>${text}</p>`;

/** The language and template that all sections of a site share. */
export function themeOf(seed: string) {
  const random = randomFrom(`theme ${seed}`);
  const language = random.pick(Object.keys(LANGUAGES)) as keyof typeof LANGUAGES;
  const { gap, word } = LANGUAGES[language];
  const vocabulary = range(random.pick([80, 400, 3000])).map(() => word(random));
  const words = (about: string, count: number) => {
    const chooser = randomFrom(`${seed} ${about}`);
    return range(count)
      .map(() => chooser.pick(vocabulary))
      .join(gap);
  };
  const text = (about: string, sentences = 2) =>
    range(sentences)
      .map((index) => `${words(`${about} ${index}`, 7 + ((about.length + index * 3) % 8))}.`)
      .join(' ');
  const menu = link('/', words('home', 1));
  const frame = random.pick([
    (main: string) => main,
    (main: string) => `<nav>${menu}</nav><main>${main}</main><footer>${text('footer')}</footer>`,
    (main: string) =>
      `<div>${menu} ${text('banner', 1)}</div><div>${main}</div><div>${text('small print', 4)} © 2024</div>`,
  ]);
  const page = (title: string, main: string, head = '') =>
    `<!doctype html><html lang="${language}"><head><title>${title} | ${words('site', 2)}</title>${head}</head><body>${frame(`<h1>${title}</h1>${main}`)}</body></html>`;
  return { language, words, text, page };
}

export type Theme = ReturnType<typeof themeOf>;

const PART_NAMES = ['k', 'no', 'at', 'of'];
const partName = (index: number) => PART_NAMES[index] ?? `p${index}`;

export function addressOf(style: AddressStyle, name: string, parts: (string | number)[], query: Query = {}) {
  const given = (Array.isArray(query) ? query : Object.entries(query)).filter(([, value]) => value !== undefined);
  const named = parts.map((part, index) => [partName(index), part]);
  const path = [name, ...parts].map(encodeURIComponent).join('/');
  const [start, leading] = {
    folders: [`/${path}/`, []],
    files: [`/${path}${parts.length > 0 ? '.html' : '/'}`, []],
    scripts: [`/${name}.php`, named],
    route: ['/index.php', [['route', `/${path}`]]],
    router: ['/index.php', [['mod', name], ...named]],
  }[style] as [string, string[][]];
  const pairs = [...leading, ...given].map(
    ([key, value]) => `${key}=${key === 'route' ? value : encodeURIComponent(value!)}`,
  );
  return pairs.length > 0 ? `${start}?${pairs.join('&')}` : start;
}

/** The reverse of `addressOf`. */
export function readAddress(style: AddressStyle, url: URL): Asked & { name: string } {
  const query = new URLSearchParams(url.search);
  const take = (key: string) => {
    const value = query.get(key);
    query.delete(key);
    return value;
  };
  if (style === 'scripts' || style === 'router') {
    const name = style === 'router' ? (take('mod') ?? '') : url.pathname.slice(1, -'.php'.length);
    const parts: string[] = [];
    while (query.has(partName(parts.length))) parts.push(take(partName(parts.length))!);
    return { name, parts, query, url };
  }
  const path = style === 'route' ? (take('route') ?? '') : decodeURIComponent(url.pathname).replace(/\.html$/, '');
  const [name = '', ...parts] = path.split('/').filter(Boolean);
  return { name, parts, query, url };
}

/** What a generator builds with. Names and texts depend on the seed; `visit` differs at every request. */
export function kitOf(seed: string, name: string, style: AddressStyle, theme: Theme) {
  const words = (about: string | number, count = 3) => theme.words(`${name} ${about}`, count);
  const text = (about: string | number, sentences = 2) => theme.text(`${name} ${about}`, sentences);
  return {
    random: randomFrom(`${seed} ${name}`),
    visit: randomFrom(`visits ${seed} ${name}`),
    name,
    style,
    language: theme.language,
    href: (parts: (string | number)[] = [], query?: Query) => addressOf(style, name, parts, query),
    words,
    text,
    page: theme.page,
    /** A real page with a title and text of its own. */
    article: (id: string | number, more = '', sentences = 2): Reply => ({
      real: id,
      body: theme.page(words(`title ${id}`), paragraph(text(id, sentences)) + more),
    }),
  };
}

export type Kit = ReturnType<typeof kitOf>;

/** The number that a part or parameter holds, if it lies in the range. */
export function numberIn(text: string | null | undefined, min: number, max: number) {
  return /^-?\d+$/.test(text ?? '') && Number(text) >= min && Number(text) <= max ? Number(text) : undefined;
}
