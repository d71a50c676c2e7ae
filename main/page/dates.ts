const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MAX_DATE_CHARS = 64;

/** A date in digits must begin with the year: 03/04/2020 may be in March or in April. */
const FORMS = [
  /^(?<year>\d{4}) ?[-/.년年] ?(?<month>\d\d?) ?[-/.월月] ?(?<day>\d\d?)(?!\d)/,
  /^(?:d:)?(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)(?:\d{4}|\d{6})?(?!\d)/,
  /\b(?<day>\d\d?)(?:st|nd|rd|th)?[ -](?<month>[a-z]{3})[a-z]*\.?,?[ -](?<year>\d{4})/,
  /\b(?<month>[a-z]{3})[a-z]*\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})/,
];

/** The day as the author wrote it, in YYYY-MM-DD, whatever the time zone. */
export function toDate(written: string): string | null {
  const text = written.trim().slice(0, MAX_DATE_CHARS).toLowerCase();
  for (const form of FORMS) {
    const { year, month, day } = form.exec(text)?.groups ?? {};
    if (!year || !month || !day) continue;
    const monthIndex = /\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month);
    const date = new Date(Date.UTC(Number(year), monthIndex, Number(day)));
    const exists = date.getUTCFullYear() === Number(year) && date.getUTCMonth() === monthIndex;
    if (exists) return date.toISOString().slice(0, 10);
  }
  return null;
}

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const BEGINS_WITH_DATE = /^(?:\d{4}|\d\d?(?:st|nd|rd|th)?[ -][a-z]{3}|[a-z]{3,9}\.? \d)/i;
const SHORT_NUMBERS = /^(\d\d?) ?[-/.년] ?(\d\d?) ?[-/.월] ?(\d{4}|\d\d?)(?!\d)/;
/** A year of two digits from this on is of the last century. */
const FIRST_SHORT_YEAR = 70;

/** The date that a text begins with. The language says how to read 24.03.05 and 03/04/2020, if anything does. */
export function leadingDate(written: string, language: string | null): string | null {
  const text = written.replace(WEEKDAY, '');
  const [, first = '', second = '', third = ''] = SHORT_NUMBERS.exec(text) ?? [];
  if (first === '') return BEGINS_WITH_DATE.test(text) ? toDate(text) : null;
  if (third.length < 4) {
    const century = Number(first) < FIRST_SHORT_YEAR ? 20 : 19;
    return /^(?:ko|ja|zh)\b/i.test(language ?? '') ? toDate(`${century}${first}-${second}-${third}`) : null;
  }
  const [monthFirst, dayFirst] = [toDate(`${third}-${first}-${second}`), toDate(`${third}-${second}-${first}`)];
  if (!monthFirst || !dayFirst || monthFirst === dayFirst) return monthFirst ?? dayFirst;
  if (/^en-us$/i.test(language ?? '')) return monthFirst;
  return /^(?:en-(?:gb|au|nz|ie|in)|de|fr|es|it|pt|nl|ru)\b/i.test(language ?? '') ? dayFirst : null;
}
