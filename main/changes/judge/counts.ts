// A post's view count stands in two places: on its page, and in its row of the list. Our own request often moves only
// one of them, since lists are cached and posts count a reader once. Evidence for one is evidence for the other.
import { placeOfEdit, type Edit } from '../diff/edits.ts';
import type { Noise } from '../noise/evidence.ts';
import { riseOf, slotsOf, withoutSession, type Slot } from '../noise/slots.ts';
import { countIn, textOf } from '../text/tokens.ts';
import { openEditsOf } from './fold-noise.ts';
import type { JudgedEdit, JudgedPage } from './page.ts';
import { listOf, withoutPaging } from './paging.ts';

/** Readers who come between our requests for the list and for the post. */
const MAX_LAG = { count: 3, share: 0.02 };
/** Of the counts in one slot that can be checked. A few may agree by chance. */
const MIN_AGREEING_SHARE = 0.8;
const MAX_COUNTS_PER_POST = 50;
/** Of one column. An editor corrects a number or two, while readers move many. */
const MIN_RISING_ROWS = 3;
/** A longer number is a date, a telephone or an account. */
const MAX_COUNT = 9_999_999;
const POSTING_DATE = /\d\d?[-./] ?\d\d?\b|\d:\d\d|\d일|\d ?\S+ (?:ago|전)|\b\p{L}{3,9}\.? \d\d?, \d{4}/u;
const VIEWS = /(?<![a-z])(?:views?|viewed|hits?|reads?|downloads?)(?![a-z])|조회|읽음|다운로드|閲覧|浏览|阅读/i;

/** By its label alone, which is enough to gather such counts in one entry, and never to call them noise. */
export const isViewCount = (edit: Edit): boolean =>
  countIn(edit.before) !== null &&
  countIn(edit.after) !== null &&
  VIEWS.test(`${edit.left.split(' ').at(-1)} ${edit.right.split(' ')[0]} ${placeOfEdit(edit).split('>').at(-1)}`);

/** In a list's row: a number that is labelled as views, or stands by itself, under no heading, in a row with a date. */
export function isRowCount(edit: Edit): boolean {
  const { line, piece, before, after } = edit;
  if (!line.item || line.isChrome || countIn(before) === null || (countIn(after) ?? Infinity) > MAX_COUNT) return false;
  const isBare = piece.text.trim() === after && piece !== line.pieces[0] && !piece.link && !piece.part?.includes('[');
  return isViewCount(edit) || (isBare && POSTING_DATE.test(textOf(line)));
}

const isNear = (one: number, other: number): boolean => Math.abs(one - other) <= MAX_LAG.count + MAX_LAG.share * one;

export class LinkedCounts {
  /** By the key of the post that they are about. */
  private readonly proven = new Map<string, { before: number; after: number; inList: boolean }[]>();

  /** The keys of the posts that were proved to count their readers. */
  private readonly counted = new Set<string>();

  add(page: JudgedPage): void {
    for (const edit of page.lines.flatMap(({ edits }) => edits)) {
      if (edit.fold !== 'noise' || !riseOf(edit)) continue;
      if (!edit.line.item) this.counted.add(page.key);
      const post = withoutSession(edit.line.item?.link ?? page.key);
      if ((this.proven.get(post)?.length ?? 0) >= MAX_COUNTS_PER_POST) continue;
      const count = { before: countIn(edit.before) ?? 0, after: countIn(edit.after) ?? 0, inList: !!edit.line.item };
      this.proven
        .set(post, this.proven.get(post) ?? [])
        .get(post)
        ?.push(count);
    }
  }

  /**
   * No request of ours moves a count that only other readers do. Its column is the evidence: it rose in several rows
   * and fell in none, or it is about a post whose own count was proved.
   */
  foldColumns(pages: JudgedPage[]): void {
    const columns = new Map<string, { page: JudgedPage; edit: JudgedEdit; post: string }[]>();
    for (const page of pages)
      for (const edit of openEditsOf(page).filter(isRowCount)) {
        const name = `${listOf(page.key)} ${placeOfEdit(edit)}`;
        const cells = columns.get(name) ?? [];
        columns.set(name, cells);
        cells.push({ page, edit, post: withoutPaging(edit.line.item?.link ?? '') });
      }
    const counted = new Set([...this.counted].map(withoutPaging));
    for (const cells of columns.values()) {
      // Two addresses of one list are fetched in any order.
      if (cells.some(({ page, edit }) => page.course === 'changed' && !riseOf(edit))) continue;
      const posts = new Set(cells.map(({ post }) => post));
      if (posts.size < MIN_RISING_ROWS && ![...posts].every((post) => counted.has(post))) continue;
      for (const { page, edit } of cells) page.foldEdits([edit], 'noise');
      for (const page of new Set(cells.map((cell) => cell.page))) this.add(page);
    }
  }

  /** Adds the slots whose counts are those that were proved in the other place. */
  teach(noise: Noise, pages: JudgedPage[]): void {
    const checked = new Map<number, { agreeing: Slot[]; total: number }>();
    for (const page of pages)
      for (const line of page.lines)
        for (const edit of line.edits.filter((one) => !one.fold && riseOf(one))) {
          const { item } = edit.line;
          const others =
            this.proven.get(withoutSession(item?.link ?? page.key))?.filter(({ inList }) => inList === !item) ?? [];
          const [before, after] = [countIn(edit.before) ?? 0, countIn(edit.after) ?? 0];
          const agrees = others.some((other) => isNear(other.before, before) && isNear(other.after, after));
          for (const slot of others.length > 0 ? slotsOf(edit, line, page.key) : []) {
            const tally = checked.get(slot.id) ?? { agreeing: [], total: 0 };
            checked.set(slot.id, tally);
            tally.total++;
            if (agrees && !slot.isRewrite) tally.agreeing.push(slot);
          }
        }
    for (const { agreeing, total } of checked.values())
      if (agreeing.length >= MIN_AGREEING_SHARE * total) for (const slot of agreeing) noise.witness(slot);
  }
}
