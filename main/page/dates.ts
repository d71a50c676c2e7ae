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
