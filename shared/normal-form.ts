/** Halfwidth voicing marks are letters, but decompose into marks. */
const MANY_MARKS = /[\p{M}\uff9e\uff9f]{30}(?=[\p{M}\uff9e\uff9f])/gu;

/**
 * `String.normalize` sorts a run of combining marks in quadratic time. No language has a run of over 30 (Unicode
 * Annex 15), so a longer one is normalised that many at a time.
 */
export function normalForm(text: string, form: 'NFC' | 'NFKC' | 'NFKD' = 'NFC'): string {
  let normal = '';
  let start = 0;
  for (const { 0: marks, index } of text.length > 30 ? text.matchAll(MANY_MARKS) : []) {
    normal += text.slice(start, index + marks.length).normalize(form);
    start = index + marks.length;
  }
  return normal + text.slice(start).normalize(form);
}
