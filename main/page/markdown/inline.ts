// Spans as CommonMark, such that a parser gives back the same characters and makes no markup of crawled text.
import type { Span, Style } from '../content/blocks.ts';

/** Where a link or an image leads. Null leaves only its text. */
export type LinkTarget = (written: string, isImage: boolean) => string | null;

/** An underscore within a word, and an `&` that begins no entity, mean nothing and stay as they are. */
const MARKUP = /[\\`*[\]<~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w{0,32}(?:;|$))/gu;
const BLOCK_START = /^(?:[#>+=|:-]|\d+(?=[.)](?: |$)))/;
const PUNCTUATION = /[\p{P}\p{S}]/u;
const HARD_BREAK = '  \n';

export const escapeText = (text: string): string => text.replace(MARKUP, '\\$&');

export function destination(address: string): string {
  const encoded = (character: string): string =>
    `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  return address.replace(/[\0- "()<>\\`|\x7f]/g, encoded).replace(/&(?=#?\w{1,32};)/g, '\\&');
}

export function longestRun(text: string, pattern: RegExp): number {
  let longest = 0;
  for (const [run] of text.matchAll(pattern)) longest = Math.max(longest, run.length);
  return longest;
}

/** Neighbours with the same key. */
function groupsOf<Key>(spans: Span[], keyOf: (span: Span) => Key): { key: Key; spans: Span[] }[] {
  const groups: { key: Key; spans: Span[] }[] = [];
  for (const span of spans) {
    const [key, last] = [keyOf(span), groups.at(-1)];
    if (last && last.key === key) last.spans.push(span);
    else groups.push({ key, spans: [span] });
  }
  return groups;
}

/** Marks must touch their text, so spaces at its ends go outside them. */
function around(text: string, mark: (core: string) => string): string {
  const core = text.trim();
  return core === '' ? text : `${text.startsWith(' ') ? ' ' : ''}${mark(core)}${text.endsWith(' ') ? ' ' : ''}`;
}

function codeSpan(code: string): string {
  const ticks = '`'.repeat(longestRun(code, /`+/g) + 1);
  return ticks.length > 1 ? `${ticks} ${code} ${ticks}` : ticks + code + ticks;
}

function imageMarkup({ text, image }: Span): string {
  const title = image?.title ? ` "${escapeText(image.title).replaceAll('"', '\\"')}"` : '';
  return `![${escapeText(text)}](${destination(image?.src ?? '')}${title})`;
}

function textMarkup(spans: Span[]): string {
  return groupsOf(spans, ({ image, style }) => (image ? 'image' : style.code ? 'code' : 'text'))
    .map(({ key, spans: alike }) => {
      if (key === 'image') return alike.map(imageMarkup).join('');
      const text = alike.map((span) => span.text).join('');
      // At the start of a paragraph, "[`a]: b`](c)" would define a reference.
      const isCode = key === 'code' && !(alike[0]?.style.href !== undefined && text.includes(']:'));
      return isCode ? around(text, codeSpan) : escapeText(text);
    })
    .join('');
}

const markOf = ({ bold, italic, struck }: Style): string => (struck ? '~~' : bold ? '**' : italic ? '*' : '');

/** CommonMark shows the asterisks of `**otter(s)**are` as they are, so emphasis is left out where it would fail. */
function canMark(outside: string | undefined, inside: string | undefined): boolean {
  if (outside === undefined || outside === ' ') return true;
  if (outside === '*' || outside === '~' || /\p{Cs}/u.test(outside + (inside ?? ''))) return false;
  return !PUNCTUATION.test(inside ?? '') || PUNCTUATION.test(outside);
}

interface Piece {
  mark: string;
  spans: Span[];
}

/** Gives up the marks that would fail, and joins the pieces that are then alike. */
function emphasised(pieces: Piece[], write: (spans: Span[]) => string): string {
  const texts = pieces.map(({ spans }) => write(spans));
  const marks: string[] = [];
  for (const [at, { mark }] of pieces.entries()) {
    const [text = '', previous = ' ', next = ' '] = [texts[at], texts[at - 1], texts[at + 1]];
    const before = marks[at - 1] && !previous.endsWith(' ') ? '*' : previous.at(-1);
    const opens = text.startsWith(' ') || canMark(before, text[0]);
    marks.push(text.trim() !== '' && opens && (text.endsWith(' ') || canMark(next[0], text.at(-1))) ? mark : '');
  }
  const markOfSpan = new Map(pieces.flatMap(({ spans }, at) => spans.map((span) => [span, marks[at] ?? ''] as const)));
  return groupsOf([...markOfSpan.keys()], (span) => markOfSpan.get(span))
    .map(({ key = '', spans }) => around(write(spans), (core) => key + core + key))
    .join('');
}

function linked(spans: Span[]): string {
  const parts = groupsOf(spans, ({ style }) => style.href).map(({ key, spans: inner }) =>
    key === undefined ? textMarkup(inner) : around(textMarkup(inner), (core) => `[${core}](${destination(key)})`),
  );
  // An exclamation mark before a link would make it an image.
  return parts
    .map((part, at) => (part.endsWith('!') && parts[at + 1]?.startsWith('[') ? `${part.slice(0, -1)}\\!` : part))
    .join('');
}

function lineMarkup(spans: Span[]): string {
  if (spans.every(({ style }) => markOf(style) === '')) return linked(spans);
  // A link has the emphasis that all its text has.
  const pieces: Piece[] = [];
  for (const link of groupsOf(spans, ({ style }) => style.href)) {
    const parts = groupsOf(link.spans, ({ style }) => markOf(style));
    for (const { key, spans: inner } of link.key === undefined || parts.length === 1 ? parts : [{ ...link, key: '' }]) {
      const last = pieces.at(-1);
      if (last?.mark === key) for (const span of inner) last.spans.push(span);
      else pieces.push({ mark: key, spans: inner });
    }
  }
  return emphasised(pieces, linked);
}

function withTargets(spans: Span[], target: LinkTarget): Span[] {
  return groupsOf(spans, ({ style }) => style.href).flatMap(({ key, spans: inner }) => {
    const href = key === undefined ? undefined : (target(key, false) ?? undefined);
    return inner.flatMap((span): Span[] => {
      const style = key === undefined ? span.style : { ...span.style, href };
      if (!span.image) return [{ text: span.text, style }];
      const src = target(span.image.src, true);
      return src === null ? [] : [{ text: span.text, style, image: { ...span.image, src } }];
    });
  });
}

/** For a heading or a cell, which have no line breaks. */
export const inlineMarkup = (spans: Span[], target: LinkTarget): string =>
  lineMarkup(withTargets(spans, target)).trim();

export function paragraphMarkup(spans: Span[], target: LinkTarget): string {
  return groupsOf(spans, ({ text }) => text === '\n')
    .map(({ key, spans: line }) => (key ? '' : inlineMarkup(line, target)))
    .filter(Boolean)
    .map((line) => line.replace(BLOCK_START, (start) => (/\d/.test(start) ? `${start}\\` : `\\${start}`)))
    .join(HARD_BREAK);
}
