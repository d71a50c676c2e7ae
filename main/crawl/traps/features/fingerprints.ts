import { hash as hashOnce } from 'node:crypto';
import type { ParsedPage, TextRun } from '../../../page/page.ts';
import { decodeLeniently, splitUrl } from '../../../url/shapes.ts';
import { ClauseList, Role } from './clauses.ts';
import { loneTimeOf, packFigures, withListedTimes, type FigureBlock } from './figures.ts';
import { hashText, mix } from './hash.ts';
import { imageHashes } from './images.ts';
import { Shingles } from './similarity.ts';
import { wordingOf } from './wording.ts';
import { withoutVolatile } from './volatile.ts';
import { splitsAlike, splitWords, wordsOf } from './words.ts';

export { nearlySame } from './similarity.ts';

/** What the detectors need of a page's text. `text`, `gist` and `similarity` are stored, so they must not change. */
export interface Fingerprints {
  /** A digest of all visible text, exactly. */
  text: string;
  /** A digest that clocks and view counters do not change, but edits do. */
  gist: string;
  /** Of the main text; see `nearlySame`. */
  similarity: string;
  /** See `unpackClauses`. */
  clauses: Uint32Array;
  /** See `ClauseList.pairs`. */
  pairs: Uint32Array;
  /** See `unpackFigures`. */
  figures: Uint32Array;
  /** See `loneTimeOf`; 0 unless the page is `dated`. */
  loneTime: number;
  /** For the title, each block and each image in turn: a hash of its words, less numbers and echoes of the address. */
  outline: Uint32Array;
  /** For the same blocks: a hash of all but clocks and counters. */
  blocks: Uint32Array;
  /** For the same blocks: how many words stand outside links, menus and headings. */
  bodyWords: Uint16Array;
  /** A hash of the title and the first heading. */
  heading: number;
  /** How many numbers stand in the main text. */
  numbers: number;
  /** A hash of the main text with the page's own path cut out; 0 for a page too long to be an error page. */
  shortText: number;
  /** A hash of the main text's `wordingOf`; 0 for a page too long to be a notice. */
  wording: number;
  /** The title or a heading shows a date. */
  dated: boolean;
  /** Its wording is that of an error page. */
  saysMissing: boolean;
  /** It asks not to be indexed, whether or not the crawl obeys. */
  saysNoindex: boolean;
}

/** Bounds the work on a gallery; its first images already show whether it is new. */
const MAX_IMAGES = 64;
/** Error pages are short. Up to `brief`, "not found" counts anywhere in the text; past it, only in a heading. */
const ERROR_PAGE_CHARS = { brief: 300, max: 1200 };
const MISSING =
  /\b404\b|not (?:be )?found|(?:n't|not) (?:find|exist)|no such|no longer (?:exists|available)|찾을 수 없|존재하지 않|없는 페이지|見つかりません|不存在|找不到|nicht gefunden|introuvable|no encontrad|não encontrad|non trovat|не найден/i;
const DATED = /(?<!\d)(?:19|2[01])\d\d(?:[-./]\d|년|年)|(?:\p{L}{3},? |\d[-./]|\d, )(?:19|2[01])\d\d(?!\d)/u;

const digest = (parts: string[]): string => hashOnce('sha1', parts.join('\n'), 'base64url').slice(0, 16);
const hashAll = (texts: string[]): number => texts.reduce((hash, text) => mix(hash, hashText(text)), 0);

function roleOf(run: TextRun): Role {
  if (run.chrome) return Role.chrome;
  if (run.link) return Role.link;
  return run.heading ? Role.heading : Role.body;
}

interface Block {
  runs: TextRun[];
  text: string;
  /** Some of it stands outside menus and footers. */
  isMain: boolean;
  isHeading: boolean;
}

/** The title comes first, as a block of its own. */
function blocksOf(page: ParsedPage): Block[] {
  const title: TextRun = { text: page.title, block: -1, heading: 1, link: false, chrome: false, hidden: false };
  let open: Block = { runs: [title], text: page.title, isMain: true, isHeading: true };
  const blocks = [open];
  for (const run of page.runs) {
    if (run.hidden === 'concealed') continue;
    if (open.runs[0]?.block === run.block) {
      open.runs.push(run);
      open.text += run.text;
    } else blocks.push((open = { runs: [run], text: run.text, isMain: false, isHeading: false }));
    open.isMain ||= !run.chrome;
    open.isHeading ||= run.heading > 0 && !run.chrome;
  }
  return blocks;
}

/** The clauses are of the runs, and the shingles of the `steady` main text. Most blocks are split once for both. */
function readWords(blocks: Block[], texts: string[], steady: string[], clauses: ClauseList): Shingles {
  const shingles = new Shingles();
  blocks.forEach(({ runs, text, isMain }, block) => {
    const hasShingles = isMain && block > 0;
    const isShared = hasShingles && steady[block] === texts[block] && splitsAlike(text, runs);
    shingles.startBlock();
    for (const run of runs) {
      const words = splitWords(run.text);
      clauses.addWords(words, roleOf(run), block);
      if (isShared) shingles.add(words);
    }
    if (hasShingles && !isShared) shingles.add(splitWords(steady[block] ?? ''));
  });
  return shingles;
}

/** Joins the blocks, and stops once they are too long for an error page. */
function startOf(blocks: string[]): string {
  let length = -1;
  const last = blocks.findIndex((block) => (length += block.length + 1) > ERROR_PAGE_CHARS.max);
  return (last < 0 ? blocks : blocks.slice(0, last + 1)).join('\n');
}

/** Cuts out what echoes the address, but not a bare number: that is what tells "Page 17" from "Page 18". */
function shortTextOf(text: string, url: string): number {
  if (text.length > ERROR_PAGE_CHARS.max) return 0;
  const { origin, segments } = splitUrl(url);
  const target = url.slice(origin.length);
  const echoes = [url, target, `/${segments.join('/')}`, segments.join('/'), segments.findLast(Boolean) ?? '']
    .flatMap((echo) => [echo, decodeLeniently(echo)])
    .filter((echo) => echo.length > 2 && /\D/.test(echo));
  return hashText(echoes.reduce((rest, echo) => rest.replaceAll(echo, ''), text)) || 1;
}

function figureBlocks(blocks: Block[], texts: string[], outline: Uint32Array): FigureBlock[] {
  return blocks.map(({ runs, isMain, isHeading }, index) => ({
    text: isMain && !isHeading ? (texts[index] ?? null) : null,
    words: outline[index] ?? 0,
    link: runs.some(({ link }) => link) ? runs.map(({ link, text }) => (link ? text : '')).join(' ') : undefined,
  }));
}

export function fingerprintsOf(page: ParsedPage, url: string): Fingerprints {
  const blocks = blocksOf(page);
  const media = page.media.slice(0, MAX_IMAGES).map((source) => imageHashes(source, url));
  const texts = blocks.map(({ text }) => text.trim());
  const steady = texts.map(withoutVolatile);
  const main = steady.filter((_, index) => blocks[index]?.isMain);
  const headings = steady.filter((_, index) => blocks[index]?.isHeading).slice(0, 2);
  const echoes = wordsOf(decodeLeniently(decodeLeniently(url.slice(url.indexOf('//')))));
  const clauses = new ClauseList(blocks.length + media.length, echoes);
  const shingles = readWords(blocks, texts, steady, clauses);
  media.forEach((image, index) => clauses.addImage(image, blocks.length + index));
  const mainText = startOf(main);
  const text = digest(texts);
  const content = withListedTimes(texts, steady);
  const dated = headings.some((heading) => DATED.test(heading));
  return {
    text,
    gist: steady.every((block, index) => block === texts[index]) ? text : digest(steady),
    similarity: shingles.toString(),
    clauses: clauses.pack(),
    pairs: new Uint32Array(clauses.pairs),
    figures: packFigures(figureBlocks(blocks, content, clauses.outline), url),
    loneTime: dated ? loneTimeOf(texts) : 0,
    outline: clauses.outline,
    blocks: new Uint32Array(content.map(hashText).concat(media.map(({ hash }) => hash))),
    bodyWords: clauses.bodyWords,
    heading: hashAll(headings),
    numbers: clauses.numbers,
    shortText: shortTextOf(mainText, url),
    wording: mainText.length > ERROR_PAGE_CHARS.max ? 0 : hashText(wordingOf(mainText)) || 1,
    dated,
    saysMissing: MISSING.test(mainText.length <= ERROR_PAGE_CHARS.brief ? mainText : headings.join('\n')),
    saysNoindex: page.directives.noindex,
  };
}
