import type { SearchDocument } from '../model/search-document.ts';
import type { FileFacts, ParsedPage } from '../page/page.ts';
import { hashPair } from './analysis/hash.ts';
import { primaryLanguage } from './analysis/language.ts';
import { blockOf, blocksOf, countTerms, hashesOf, termsIn, type Block } from './index/blocks.ts';
import { exactTermOf, exactTermsOf, subjectsOf, urlWords } from './index/exact-match.ts';
import { typeTermsOf } from './index/file-types.ts';
import { guessByCommonWords, guessLanguage } from './index/guess-language.ts';
import { Field } from './index/keys.ts';
import { buildPairFilter } from './index/pair-filter.ts';
import { sketchOf } from './index/sketch.ts';
import { packText } from './index/stored-text.ts';
import { TermCounter } from './index/term-counter.ts';
import { resetDictionaryIfFull, StemSet } from './index/term-dictionary.ts';
import { tokenize } from './index/tokenize.ts';
import { findHiddenText } from './spam/hidden-text.ts';
import { findStuffing } from './spam/stuffing.ts';

const MAX_TITLE_CHARS = 500;
/** Each of the description, the meta keywords, and the text stored from menus and footers. */
const MAX_BOILERPLATE_CHARS = 1000;
/** What an occurrence adds to a term's frequency, against 1 in the text. A menu's word only has to be findable. */
const WEIGHT = { description: 0.4, listing: 0.3, chrome: 0.02 };
const PLAIN = { block: 0, heading: 0, link: false, chrome: false, hidden: false } as const;

function weightIn({ hidden, chrome, listing }: Block): number {
  if (hidden) return 0;
  if (chrome) return WEIGHT.chrome;
  return listing ? WEIGHT.listing : 1;
}

const isHeading = ({ heading, chrome, hidden }: Block): boolean => heading > 0 && !chrome && !hidden;

/** The title and the URL add no term frequency: they only set their field's bit. */
function indexKeys(title: Block, description: Block, blocks: Block[], url: string, file?: FileFacts): string {
  const counter = new TermCounter();
  counter.addText(title, 0, Field.title);
  counter.addExactTerms(exactTermsOf(title.text, title.terms), 0, Field.title);
  counter.addExactTerms(subjectsOf(title.text), 0, Field.heading);

  counter.addExactTerms(typeTermsOf(file?.type), 0, 0);
  // A download script's address says nothing, and the file's name is what its author calls it.
  if (file?.isAttachment) counter.addText(blockOf(file.name.replace(/[_.]/g, ' '), PLAIN), 0, Field.title);

  const { all, last } = urlWords(url);
  // No other spellings: a URL's hyphens stand for spaces.
  const { terms, bigrams } = blockOf(all, PLAIN);
  for (const list of [terms, bigrams]) counter.addTerms(list, 0, Field.url);
  counter.addExactTerms(exactTermOf(tokenize(last).terms), 0, Field.url);

  // Readers do not see the description, so repeating a word there gains nothing.
  const described = new Set([...description.terms, ...description.bigrams, ...description.spellings]);
  counter.addTerms(Int32Array.from(described), WEIGHT.description, 0);
  // On some sites every page has the same title, so a leading h1 counts as the title too.
  const first = blocks.find(isHeading);
  for (const block of blocks) {
    counter.addText(block, weightIn(block), isHeading(block) ? Field.heading : 0);
    const field = block === first && block.heading === 1 ? Field.title : Field.heading;
    if (isHeading(block)) counter.addExactTerms(exactTermsOf(block.text, block.terms), 0, field);
  }
  return counter.toString();
}

/** A function of its own: V8 may compile a long loop before what follows it has run, and then bail out at every call. */
function addToDigest(digest: { high: number; low: number }, hashes: Int32Array): void {
  for (let at = 0; at < hashes.length; at++) {
    digest.high = hashPair(digest.high, hashes[at] ?? 0);
    digest.low = (digest.low + digest.high) | 0;
  }
}

/** A hash of 52 bits, which a JavaScript number holds exactly. */
function digestOf(title: Int32Array, content: Int32Array): number {
  const digest = { high: title.reduce(hashPair, 0), low: 0 };
  addToDigest(digest, content);
  return (digest.high >>> 0) * 2 ** 20 + (digest.low >>> 12);
}

const linesOf = (blocks: Block[]): string => blocks.map((block) => block.text).join('\n');

/** The analyser: turns a parsed page into all that the index stores of it. */
export function analysePage(page: ParsedPage, url: string, body: Uint8Array, checksum: string): SearchDocument {
  resetDictionaryIfFull();
  const all = blocksOf(page.runs);
  const hiddenText = findHiddenText(all);
  // A closed tab stays findable, unless the page hides spam. Text that is concealed from readers never is.
  const blocks = all.filter(({ hidden }) => !hidden || (hidden === 'collapsed' && !hiddenText));
  const content = blocks.filter((block) => !block.chrome && !block.hidden);
  const collapsed = blocks.filter((block) => !block.chrome && block.hidden);
  const chrome = blocks.filter((block) => block.chrome && !block.listing);

  const name = page.title.trim() || (content.find((block) => block.heading > 0)?.text ?? '');
  const title = blockOf(name.slice(0, MAX_TITLE_CHARS), PLAIN);
  const description = blockOf(page.description.slice(0, MAX_BOILERPLATE_CHARS), PLAIN);
  const keywords = blockOf(page.keywords.slice(0, MAX_BOILERPLATE_CHARS), PLAIN);
  const shown = blocks.filter((block) => !block.hidden);
  // A table repeats its words as spam does.
  const stuffing = page.file?.isAttachment
    ? undefined
    : findStuffing(title, shown, page.links, new StemSet(title.terms, keywords.terms));

  const terms = termsIn(content);
  const listed = countTerms(content.filter((block) => block.listing));
  const declared = primaryLanguage(page.language);
  const guessed = guessLanguage(terms.length > 0 ? terms : title.terms);
  const boilerplate = `${description.text}\n${linesOf(chrome).slice(0, MAX_BOILERPLATE_CHARS)}`.trim();
  const text = packText({ content: linesOf(content), collapsed: linesOf(collapsed), boilerplate }, body);
  const [titleHashes, hashes] = [hashesOf(title.terms), hashesOf(terms)];
  return {
    title: title.text,
    headings: page.headings,
    language: declared ?? guessed ?? guessByCommonWords(terms),
    date: page.date,
    keys: indexKeys(title, description, blocks, url, page.file),
    length: terms.length,
    titleLength: title.terms.length,
    listing: listed / Math.max(terms.length, 1),
    untranslated: guessed === 'en' && declared !== null && declared !== 'en',
    digest: digestOf(titleHashes, terms.length > 0 ? hashes : hashesOf(termsIn(blocks))),
    sketch: sketchOf(hashes, new StemSet(title.terms)),
    pairs: buildPairFilter([titleHashes, hashes, hashesOf(termsIn([...collapsed, description, ...chrome]))]),
    text: text.bytes,
    textBase: text.needsBody ? checksum : null,
    spam: [stuffing, hiddenText].filter((signal) => signal !== undefined),
  };
}
