// The date that a page prints beside a label, as in "등록일 2024.03.05" or "Posted on March 5, 2024".
import { leadingDate } from '../dates.ts';
import type { TextRun } from '../page.ts';
import { isTitleLabel } from './headings.ts';
import { linesOf, spacedText, type InlineImage, type Line } from './lines.ts';

export interface LabelledDates {
  published?: string;
  modified?: string;
}

/** Boards pad short labels to one width: "등 록 일". */
const spaced = (words: string): string => words.replace(/(?<=[가-힣])(?=[가-힣(])/g, ' ?');
const AUTHOR = '(?: by .{1,60}?(?: on|,| ?[|·•–—-]))?';
/** "Due date" and "행사 일자" are about the page's subject. */
const NOT_OF_EVENT = `(?<!(?:[Dd]ue|[Ee]nd|[Ss]tart|[Cc]losing|[Oo]pening|[Ee]xpiry|[Ee]xpiration|[Ee]vent|[Ee]ffective|[Mm]eeting|행사|마감|접수|시작|종료|교육|시험|공연|개최|신청|발표|사업자|수강) )`;

/** Best first. An English label is capitalised or begins its line, since "was published on" may be about anything. */
const LABELS = {
  posted: `${spaced('(?:최초 ?)?(?:등록|작성|게시|게재|공고|공지|발행|배포|입력) ?(?:일자|일시|일|날짜|시간|시각)|올린날짜|올린날|글쓴날')}|(?:Date )?(?:Posted|Published|Created|Submitted|Written|Issued|Added|POSTED|PUBLISHED)${AUTHOR}(?: on| at| [Dd]ate)?|(?:^|Date |First |was (?=posted))(?:posted|published|created)(?: in .{1,60}? on| on)?|(?:Post|Posting|Publish|Publication|Registration|Reg\\.?) [Dd]ate`,
  dated: `${spaced('날짜|일자|(?:기사 ?)?입력|등록|작성|게시')}|Dated?|DATE`,
  modified: `${spaced('(?:최종 ?)?(?:수정|변경|갱신|업데이트) ?(?:일자|일시|일)?')}|(?:Last |Date )(?:updated|modified|edited|update)(?: on)?|(?:Updated|Modified)(?: on)?`,
};
const KINDS = ['posted', 'dated', 'modified'] as const;
const LABEL = new RegExp(
  `(?<!\\p{L})${NOT_OF_EVENT}(?:${KINDS.map((kind) => `(?<${kind}>${LABELS[kind]})`).join('|')})(?!\\p{L})[\\s:：|·ㆍ,.()[\\]–—-]*`,
  'gu',
);
/** Quick to try on every run, and true of any label. */
const MAY_BE_LABEL =
  /등 ?록|작 ?성|게 ?[시재]|공 ?[고지] ?일|발 ?행|배 ?포|입 ?력|날|일 ?자|수 ?정|변경|갱신|업데이트|[Pp]osted|[Pp]ublished|[Cc]reated|Submitted|Written|Issued|Added|[Dd]ate|[Mm]odified|edited|DATE|POSTED|PUBLISHED/;
const HAS_DATE = /\d[-./년] ?\d|\d{8}|\d,? \d{4}|[a-z][.,]?[ -]\d{4}/;

/** A longer line is prose. */
const MAX_LINE_CHARS = 200;
/** A post's date stands above its text or just below, so a long page is not read to its end. */
const MAX_RUNS = 1200;
/** Where a row of labels stands above a row of values. */
const MAX_COLUMNS = 8;
/** From an entry's link down to its date. */
const MAX_ENTRY_LINES = 6;
const MIN_ENTRY_LINK_CHARS = 4;

export const isDateLabel = (text: string): boolean => text.length <= 20 && text.search(LABEL) === 0;

const hasLabel = (run: TextRun): boolean =>
  !run.link && run.text.length <= MAX_LINE_CHARS && MAY_BE_LABEL.test(run.text) && spacedText(run).search(LABEL) >= 0;

/** The date belongs to a link above it, as in a list of posts, and not to a heading of the page's own. */
function isOfEntry(lines: Line[], index: number): boolean {
  for (const line of lines.slice(Math.max(0, index - MAX_ENTRY_LINES), index + 1).reverse()) {
    const first = line.runs.find(({ text }) => /\p{L}/u.test(text));
    if (first?.link && first.text.length >= MIN_ENTRY_LINK_CHARS && !line.chrome) return true;
    if (line.heading > 0 || isTitleLabel(line)) return false;
  }
  return false;
}

/** The value of a label that has a cell to itself: in the next cell, or in the row below unless that begins a list. */
function dateBelow(lines: Line[], index: number, read: (text: string) => string | null): string | null {
  const after = lines.slice(index + 1, index + 1 + 3 * MAX_COLUMNS);
  const dates = after.map(({ text }) => read(text));
  const column = dates.findIndex(Boolean);
  if (column === 0) return dates[0] ?? null;
  if (column < 0 || column >= MAX_COLUMNS || dates.filter(Boolean).length > 1) return null;
  const between = after.slice(0, column);
  const isOthers =
    between.some(({ runs }) => runs.some(({ link }) => link)) || /[일간]$|date$/i.test(between.at(-1)?.text ?? '');
  return isOthers ? null : (dates[column] ?? null);
}

export function labelledDates(all: TextRun[], images: InlineImage[], language: string | null): LabelledDates {
  const runs = all.slice(0, MAX_RUNS);
  const mayHaveLabel = runs.some(hasLabel);
  if (!(mayHaveLabel || images.length > 0) || !runs.some(({ text }) => HAS_DATE.test(text))) return {};
  const lines = [...linesOf(runs, images)];
  const lastContent = lines.findLastIndex(({ chrome }) => !chrome);

  const found: { kind: (typeof KINDS)[number]; date: string; index: number; chrome: boolean }[] = [];
  // A footer's date is the site's. A header's may be the post's, where its head has the class `header`.
  lines.slice(0, lastContent + 1).forEach(({ text, chrome }, index) => {
    if (text.length > MAX_LINE_CHARS || !MAY_BE_LABEL.test(text)) return;
    for (const { 0: label, index: at, groups } of text.matchAll(LABEL)) {
      const kind = KINDS.find((each) => groups?.[each] !== undefined) ?? 'dated';
      const read = (value: string): string | null => leadingDate(value, /[가-힣]/.test(label) ? 'ko' : language);
      const rest = text.slice(at + label.length);
      const date = rest === '' ? dateBelow(lines, index, read) : read(rest);
      if (date && (!chrome || kind === 'posted')) found.push({ kind, date, index, chrome });
    }
  });

  const best = (kind: (typeof KINDS)[number], chrome = false): string | undefined => {
    const alike = found.filter((each) => each.kind === kind && each.chrome === chrome);
    const isList = alike.length > 1 && (chrome || alike.slice(0, 2).every(({ index }) => isOfEntry(lines, index)));
    return isList ? undefined : alike[0]?.date;
  };
  return { published: best('posted') ?? best('dated') ?? best('posted', true), modified: best('modified') };
}
