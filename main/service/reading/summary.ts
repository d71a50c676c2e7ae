import type { PageSummary } from '../../model/page-summary.ts';
import type { SearchDocument } from '../../model/search-document.ts';
import type { ParsedPage, TextRun } from '../../page/page.ts';
import { toField } from '../../page/text.ts';

const MAX_HEADING_CHARS = 300;
const MAX_DESCRIPTION_CHARS = 1000;
/** The link to itself that manuals put at the end of a heading. */
const PERMALINK = /^\s*[¶§#🔗]\s*$/u;

/** The content's first `h1`, or else one in the page's header, or else the content's first heading of any level. */
function firstHeading(runs: TextRun[]): string {
  const shown = runs.filter(
    ({ heading, hidden, link, text }) =>
      heading > 0 && !hidden && text.trim() !== '' && !(link && PERMALINK.test(text)),
  );
  const first =
    shown.find(({ heading, chrome }) => heading === 1 && !chrome) ??
    shown.find(({ heading }) => heading === 1) ??
    shown.find(({ chrome }) => !chrome);
  if (!first) return '';
  const own = runs.filter(({ block }) => block === first.block);
  const text = own.map(({ text, hidden, link }) => (hidden || (link && PERMALINK.test(text)) ? '' : text));
  return toField(text.join(''), MAX_HEADING_CHARS);
}

export function summaryOf(page: ParsedPage, { length, language, date }: SearchDocument): PageSummary {
  const mayKeepText = !page.directives.noarchive;
  return {
    description: mayKeepText ? toField(page.description, MAX_DESCRIPTION_CHARS) : null,
    heading: mayKeepText ? firstHeading(page.runs) : null,
    words: length,
    language,
    date,
  };
}
