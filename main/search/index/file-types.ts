// A file's format is one more key of its entry, so `type:` needs nothing else from a store.
import { isFormatType } from '../../page/formats/parse-body.ts';
import { decodeKey } from './keys.ts';
import type { SearchSource } from './storage.ts';

/** No word and no exact-match term begins so. */
const PREFIX = '=.';
const MAX_TYPES = 100;
/** A web page has no such key. */
export const WEB_PAGE = 'html';
const OTHER_NAMES = new Map([
  ['htm', WEB_PAGE],
  ['markdown', 'md'],
  ['text', 'txt'],
  ['tsv', 'csv'],
]);

export const typeTermsOf = (type: string | undefined): string[] => (type && type !== WEB_PAGE ? [PREFIX + type] : []);

/** Undefined for what is no format, as in a programmer's `type:string`. */
export function readType(typed: string): string | undefined {
  const name = typed.replace(/^\*?\./, '');
  const type = OTHER_NAMES.get(name) ?? name;
  return type === WEB_PAGE || isFormatType(type) ? type : undefined;
}

/** By URL id, for every entry that is no web page. */
export async function readTypes(source: SearchSource): Promise<Map<number, string>> {
  const types = new Map<number, string>();
  for (const { key, ids } of await source.postings(PREFIX, MAX_TYPES)) {
    const type = decodeKey(key).stem.slice(PREFIX.length);
    for (const id of Array.from(ids)) types.set(id, type);
  }
  return types;
}
