import { MAX_FIELD_CHARS } from './limits.ts';

/** Leaves single spaces unmatched, so that most text is returned without a copy. */
const UNTIDY_SPACE =
  // eslint-disable-next-line no-control-regex
  /[\s\x00-\x1f\x7f-\x9f]{2,}|[\x00-\x1f\x7f-\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]/g;

/** Control characters count as white space, so none reaches a terminal or the index. */
export function collapseSpace(text: string): string {
  return text.replace(UNTIDY_SPACE, ' ');
}

/** Never ends on half a surrogate pair. */
export function truncate(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
}

export function toField(text: string, length = MAX_FIELD_CHARS): string {
  return truncate(collapseSpace(text).trim(), length);
}

/** The first tag of a `lang` attribute or a Content-Language header. */
export function toLanguage(text: string | null | undefined): string | null {
  const tag = /^\s*([a-z]{2,3}(?:[-_][a-z\d]{1,8}){0,4})\s*(?:[,;]|$)/i.exec(text ?? '')?.[1];
  return tag?.replaceAll('_', '-') ?? null;
}
