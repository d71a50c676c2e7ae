import { featuresOf, type UrlFeatures } from '../features/url.ts';

/** What a page hands on to the URLs that it links to. The engine stores it with each of them, as their lineage. */
export interface ParentPage {
  url: UrlFeatures;
  /** See `Verdict`. A root counts as novel. */
  isNovel: boolean;
  isDistinct: boolean;
  leadsIntoCycle: boolean;
  /** It was reached by a step such as "next". */
  step: boolean;
  /** Its address or heading is a date. */
  dated: boolean;
  /** It is a view that was reached through another view, as an old revision is through a history. */
  indirect: boolean;
  cluster: number;
  /** The value in its address that names its topic; the page that this value first named; that page's pattern. */
  subject: number;
  base: number;
  basePattern: number;
  /** The fresh words that it had while no noise was known, which may yet turn out to be a random quotation. */
  unmaskedWords: number;
}

// The order of both lists is a stored format.
const FLAGS = ['isNovel', 'isDistinct', 'leadsIntoCycle', 'step', 'dated', 'indirect'] as const;
const NUMBERS = ['cluster', 'subject', 'base', 'basePattern', 'unmaskedWords'] as const;

/** It includes the page's URL, since the engine may later replace the referrer with a page nearer to the root. */
export function encodeLineage(page: ParentPage): string {
  const flags = FLAGS.reduce((bits, name, index) => bits | (Number(page[name]) << index), 0);
  return `${flags.toString(36)}.${NUMBERS.map((name) => page[name].toString(36)).join('.')} ${page.url.key}`;
}

export function decodeLineage(lineage: string | null): ParentPage | null {
  const space = lineage?.indexOf(' ') ?? -1;
  if (!lineage || space < 0) return null;
  const fields = lineage.slice(0, space).split('.');
  const [flags = 0, ...numbers] = fields.map((digits) => parseInt(digits, 36));
  if (numbers.length !== NUMBERS.length) return null;
  const page = { url: featuresOf(lineage.slice(space + 1)) } as ParentPage;
  FLAGS.forEach((name, index) => (page[name] = Boolean((flags >> index) & 1)));
  NUMBERS.forEach((name, index) => (page[name] = numbers[index] ?? 0));
  return page;
}
