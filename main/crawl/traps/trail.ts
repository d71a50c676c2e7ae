import { placeOf, type Place } from './url/place.ts';

const FLAGS = ['paid', 'distinct', 'looping', 'walked', 'dated', 'indirect'] as const;
const NUMBERS = ['region', 'subject', 'base', 'basePattern', 'unmasked'] as const;

/** What a page hands on to the URLs that it leads to. */
export interface Trail {
  from: Place;
  paid: boolean;
  /** No earlier page had quite its text. */
  distinct: boolean;
  /** Its address or content goes round in a circle. That counts only if it does not pay. */
  looping: boolean;
  /** It was reached by a step such as "next". */
  walked: boolean;
  /** Its address or heading is a date. */
  dated: boolean;
  /** It is a view that was reached through another view, as an old revision is. */
  indirect: boolean;
  region: number;
  /** The value in the address that names what the page is about; the page that it first named, and its pattern. */
  subject: number;
  base: number;
  basePattern: number;
  /** The fresh words that it paid with before any noise was known. */
  unmasked: number;
}

/** Holds the page's URL, since the referrer that the engine keeps may later become a nearer page. */
export function writeTrail(trail: Trail): string {
  const flags = FLAGS.reduce((bits, name, index) => bits | (Number(trail[name]) << index), 0);
  return `${[flags, ...NUMBERS.map((name) => trail[name])].map((value) => value.toString(36)).join('.')} ${trail.from.key}`;
}

export function readTrail(lineage: string | null): Trail | null {
  const space = lineage?.indexOf(' ') ?? -1;
  if (!lineage || space < 0) return null;
  const [flags = 0, ...numbers] = lineage
    .slice(0, space)
    .split('.')
    .map((digits) => parseInt(digits, 36));
  if (numbers.length !== NUMBERS.length) return null;
  const [region = 0, subject = 0, base = 0, basePattern = 0, unmasked = 0] = numbers;
  const [paid = false, distinct = false, looping = false, walked = false, dated = false, indirect = false] = FLAGS.map(
    (_, index) => Boolean((flags >> index) & 1),
  );
  return {
    from: placeOf(lineage.slice(space + 1)),
    paid,
    distinct,
    looping,
    walked,
    dated,
    region,
    subject,
    base,
    basePattern,
    indirect,
    unmasked,
  };
}
