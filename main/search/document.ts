import type { SearchDocument } from '../model/search-document.ts';
import type { ParsedPage } from '../page/page.ts';
import { hashPair } from './analysis/hash.ts';
import { primaryLanguage } from './analysis/language.ts';
import { blockOf, blocksOf, hashesOf, termsIn, type Block } from './index/blocks.ts';
import { guessByCommonWords } from './index/common-words.ts';
import { Field } from './index/keys.ts';
import { guessLanguage } from './index/language.ts';
import { trimLexicon } from './index/lexicon.ts';
import { labelOf, labelsOf, subjectsOf, urlWords } from './index/names.ts';
import { buildPairFilter } from './index/pair-filter.ts';
import { scan } from './index/scan.ts';
import { sketchOf } from './index/sketch.ts';
import { StemSet } from './index/stem-set.ts';
import { packText } from './index/stored-text.ts';
import { KeyTally } from './index/tally.ts';
import { findHiddenText } from './spam/hidden-text.ts';
import { findStuffing } from './spam/stuffing.ts';

export const MAX_TITLE_LENGTH = 500;
/** Of the description, the keywords, and the text kept from menus and footers. */
const LONGEST_MARGIN = 1000;
const DESCRIPTION_WEIGHT = 0.4;
const PLAIN = { block: 0, heading: 0, link: false, chrome: false, hidden: false } as const;

/** What one occurrence of a word counts for. */
function weightIn({ hidden, chrome, listing }: Block): number {
  if (hidden) return 0;
  if (chrome) return 0.02;
  return listing ? 0.3 : 1;
}

const isHeading = ({ heading, chrome, hidden }: Block): boolean => heading > 0 && !chrome && !hidden;

function tallyKeys(title: Block, description: Block, blocks: Block[], url: string): string {
  const tally = new KeyTally();
  const add = ({ terms, joints }: Block, weight: number, fields: number): void => {
    tally.addTerms(terms, weight, fields);
    tally.addTerms(joints, weight, fields);
  };
  add(title, 0, Field.title);
  for (const label of labelsOf(title.text, title.terms)) tally.addLabel(label, 0, Field.title);
  for (const label of subjectsOf(title.text)) tally.addLabel(label, 0, Field.heading);

  const { all, last } = urlWords(url);
  add(blockOf(all, PLAIN), 0, Field.url);
  const urlLabel = labelOf(scan(last).terms);
  if (urlLabel) tally.addLabel(urlLabel, 0, Field.url);

  // Readers do not see the description, so repeating a word there gains nothing.
  tally.addTerms(Int32Array.from(new Set([...description.terms, ...description.joints])), DESCRIPTION_WEIGHT, 0);
  // On some sites every page has the same title, and its first heading is its name.
  const first = blocks.find(isHeading);
  for (const block of blocks) {
    const heads = isHeading(block);
    add(block, weightIn(block), heads ? Field.heading : 0);
    const names = block === first && block.heading === 1 ? Field.title : Field.heading;
    if (heads) for (const label of labelsOf(block.text, block.terms)) tally.addLabel(label, 0, names);
  }
  return tally.toString();
}

function digestOf(title: Int32Array, content: Int32Array): number {
  let high = title.reduce(hashPair, 0);
  let low = 0;
  for (let at = 0; at < content.length; at++) {
    high = hashPair(high, content[at] ?? 0);
    low = (low + high) | 0;
  }
  return (high >>> 0) * 2 ** 20 + (low >>> 12);
}

const linesOf = (blocks: Block[]): string => blocks.map((block) => block.text).join('\n');

export function documentOf(page: ParsedPage, url: string, body: Uint8Array, checksum: string): SearchDocument {
  trimLexicon();
  const all = blocksOf(page.runs);
  const hiddenText = findHiddenText(all);
  const blocks = all.filter(({ hidden }) => !hidden || (hidden === 'collapsed' && !hiddenText));
  const content = blocks.filter((block) => !block.chrome && !block.hidden);
  const collapsed = blocks.filter((block) => !block.chrome && block.hidden);
  const chrome = blocks.filter((block) => block.chrome && !block.listing);

  const name = page.title.trim() || (content.find((block) => block.heading > 0)?.text ?? '');
  const title = blockOf(name.slice(0, MAX_TITLE_LENGTH), PLAIN);
  const description = blockOf(page.description.slice(0, LONGEST_MARGIN), PLAIN);
  const keywords = blockOf(page.keywords.slice(0, LONGEST_MARGIN), PLAIN);
  const stuffing = findStuffing(
    title,
    blocks.filter((block) => !block.hidden),
    page.links,
    new StemSet(title.terms, keywords.terms),
  );

  const terms = termsIn(content);
  const listed = content.reduce((sum, block) => sum + (block.listing ? block.terms.length : 0), 0);
  const declared = primaryLanguage(page.language);
  const guessed = guessLanguage(terms.length > 0 ? terms : title.terms);
  const margins = `${description.text}\n${linesOf(chrome).slice(0, LONGEST_MARGIN)}`.trim();
  const text = packText({ content: linesOf(content), collapsed: linesOf(collapsed), margins }, body);
  const [titleHashes, hashes] = [hashesOf(title.terms), hashesOf(terms)];
  return {
    title: title.text,
    language: declared ?? guessed ?? guessByCommonWords(terms),
    date: page.date,
    keys: tallyKeys(title, description, blocks, url),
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
