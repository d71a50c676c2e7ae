// What a page may call itself where its `title` is the whole site's. model/own-title.ts chooses among these.
import type { TextRun } from '../page.ts';
import { truncate } from '../text.ts';
import { isAllLink, linesOf, writtenText, type Line } from './lines.ts';
import type { Tag } from './tag.ts';

const MAX_HEADINGS = 10;
const MAX_HEADING_CHARS = 200;
/** A page's name stands before its text, so the search ends at a paragraph of this length, or after this many lines. */
const MIN_PARAGRAPH_CHARS = 160;
const MAX_LINES = 600;

/** As in `subject`, `view_title`, `bo_v_tit` or `boardViewTitle`. */
const TITLE_NAME =
  /(?:^|[\s_-])(?:title|tit|ttl|subject|subj|sbj|headline)\d?(?:$|[\s_-])|[a-z](?:Title|Tit|Subject)\b/;
const TITLE_LABEL = /^\[?(?:(?:글 ?)?제 ?목|Title|Subject)\]?(?: ?[:：|] ?|$)|^(?:글 ?)?제 ?목 /;
/** The other labels of a post's head, and the columns that follow "Title" in the head of a list. */
const OTHER_LABEL =
  /^(?:작 ?성 ?[자일]|등 ?록 ?[자일]|게시일|글쓴이|날 ?짜|이름|조 ?회|첨부|파일|담당|부서|번호|분류|구분|내 ?용)(?:자|시|수|파일|부서)?(?:$|[ :])|^(?:author|writer|name|date|posted|by|views|hits|files?|category|replies|no\.?)(?:$| ?:)/i;

/** Boards often give a post's subject no heading element, only a class. */
export const isNamedAsTitle = ({ id, className }: Tag): boolean =>
  (className !== '' && TITLE_NAME.test(className)) || (id !== '' && TITLE_NAME.test(id));

export const isTitleLabel = ({ text }: Line): boolean => TITLE_LABEL.test(text);

/** `namedRuns` has the index of the first run in each element that `isNamedAsTitle`. */
export function headingsOf(runs: TextRun[], namedRuns: ReadonlySet<number>, socialTitle: string): string[] {
  const found: { text: string; line: Line }[] = [];
  let followsLabel = false;
  let count = 0;
  for (const line of linesOf(runs)) {
    if (++count > MAX_LINES) break;
    if (line.hidden) continue;
    const label = TITLE_LABEL.exec(line.text)?.[0];
    const text = label === undefined ? writtenText(line) : line.text.slice(label.length);
    const isMarked = line.heading > 0 || followsLabel || label !== undefined || namedRuns.has(line.start);
    followsLabel = label !== undefined && text === '';
    if (isMarked && /\p{L}/u.test(text) && !OTHER_LABEL.test(text)) found.push({ text, line });
    else if (text.length >= MIN_PARAGRAPH_CHARS && !line.chrome && found.some((each) => !each.line.chrome)) break;
  }
  // A post's heading may link to the post. Several that are links are the entries of a list.
  const linked = found.filter(({ line }) => isAllLink(line) && !line.chrome);
  const own = found.filter(({ line }) => !isAllLink(line) || (line.heading > 0 && !line.chrome && linked.length === 1));
  const textsIn = (chrome: boolean): string[] =>
    own.filter(({ line }) => line.chrome === chrome).map(({ text }) => text);
  const best = [...textsIn(false), socialTitle, ...textsIn(true)].filter(Boolean);
  return [...new Set(best.map((text) => truncate(text, MAX_HEADING_CHARS)))].slice(0, MAX_HEADINGS);
}
