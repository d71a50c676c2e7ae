// A new post shows on many pages besides its own: in lists, sidebars, pagers, totals and "next post" links.
import { isField } from '../diff/difference.ts';
import { textOf, wordsOf } from '../text/tokens.ts';
import { Causes, type EarlierCause } from './causes.ts';
import { foldEchoes } from './echoes.ts';
import { linksOf, openEdits, type JudgedEdit, type JudgedLine, type JudgedPage } from './page.ts';
import { isCountBesideLink, isPager, isRowNumber, isTotal, listOf } from './paging.ts';
import { foldShifts } from './shifts.ts';

/** Of an item, that the page which it leads to lacks: "Read more", a category, an author. More is text of its own. */
const MAX_OWN_WORDS = 6;
/** Fewer items that take each other's place are an edit, as where a form is replaced by this year's. */
const MIN_REPLACED_ITEMS = 3;
const MAX_NEIGHBOUR_LINE_CHARS = 300;
const MAX_NEIGHBOUR_LABEL_CHARS = 16;
const NEIGHBOUR = /^\W*(?:next|prev(?:ious)?|newer|older)\b|^\P{L}*(?:다음|이전|윗|아랫) ?글/iu;

const vocabularies = new WeakMap<JudgedPage, Set<string>>();

function listsOnly({ line }: JudgedLine, target: JudgedPage): boolean {
  const { title, excerpt = [] } = target.difference;
  const known = vocabularies.get(target) ?? new Set(wordsOf([title, ...excerpt.map(textOf)].join(' ')));
  vocabularies.set(target, known);
  const own = wordsOf(line.pieces.map(({ link, text }) => (link ? ' ' : text)).join(''));
  return own.filter((word) => !known.has(word)).length <= MAX_OWN_WORDS;
}

/** Its label may be a line of its own, as in a `dt`. */
const isNeighbourLink = ({ line }: JudgedLine): boolean =>
  textOf(line).length <= MAX_NEIGHBOUR_LINE_CHARS &&
  (NEIGHBOUR.test(textOf(line)) || (line.above.length <= MAX_NEIGHBOUR_LABEL_CHARS && NEIGHBOUR.test(line.above)));

function foldListings(page: JudgedPage, causes: Causes): void {
  for (const judged of page.open.filter(({ line }) => !isField(line))) {
    const { before, after, line, hunk } = judged;
    const leadsTo = (links: string[], course: string): JudgedPage | undefined =>
      links.map((link) => causes.linkedFrom(page, link)).find((target) => target?.course === course);
    const target = leadsTo(linksOf(after), 'new') ?? leadsTo(linksOf(before), 'gone');
    if (!target) continue;
    if (isNeighbourLink(judged)) {
      const replaced = page.open.filter(
        (other) => other.hunk === hunk && other.line.place === line.place && isNeighbourLink(other),
      );
      page.foldEdits(replaced.flatMap(openEdits), 'list', target);
    } else if (!before || !after) {
      if (!line.item || !listsOnly(judged, target)) continue;
      page.foldEdits(judged.edits, 'list', target);
      if (!line.isChrome) causes.addList(page.key, target);
    } else if (line.isChrome || wordsOf(textOf(line)).length === 0) {
      // A calendar has gained or lost a link, for a day or a month.
      const isOfLink = ({ kind, before: old, after: now, piece }: JudgedEdit): boolean =>
        !(old.trim() && now.trim()) && !!causes.linkedFrom(page, kind === 'address' ? old || now : (piece.link ?? ''));
      page.foldEdits(judged.edits.filter(isOfLink), 'list', target);
    }
  }
}

/** A list of fixed length drops as many items as it gains, and the other way round. */
function foldDisplaced(page: JudgedPage, edited: Set<JudgedLine>): void {
  const items = new Map<string, JudgedLine[]>();
  for (const judged of page.lines.filter(({ line, before, after }) => line.item && !(before && after))) {
    const key = `${judged.after ? '+' : '-'}${judged.line.item?.link}\n${judged.hunk}`;
    items
      .set(key, items.get(key) ?? [])
      .get(key)
      ?.push(judged);
  }
  const lists = new Map<string, { first: JudgedLine; lines: JudgedLine[]; isFolded: boolean }[]>();
  for (const lines of items.values()) {
    const [first] = lines;
    if (!first) continue;
    const isFolded = lines.some(({ edits }) => edits[0]?.fold === 'list');
    // An item leaves with all its lines, even if the page that it went to is too short to show that they belong to it.
    if (isFolded && !first.after) page.foldEdits(lines.flatMap(openEdits), 'list');
    lists
      .set(first.line.place, lists.get(first.line.place) ?? [])
      .get(first.line.place)
      ?.push({ first, lines, isFolded });
  }
  for (const list of lists.values())
    for (const isAdded of [false, true]) {
      const [own, others] = [isAdded, !isAdded].map((side) => list.filter(({ first }) => !!first.after === side));
      const causes = others?.filter(({ isFolded }) => isFolded) ?? [];
      const displaced =
        own?.filter(({ isFolded, lines }) => !isFolded && !lines.some((line) => edited.has(line))) ?? [];
      const isEdit = ({ first }: (typeof list)[number]): boolean =>
        causes.length < MIN_REPLACED_ITEMS &&
        !first.line.isChrome &&
        causes.every((cause) => cause.first.hunk === first.hunk);
      if (displaced.length <= causes.length)
        for (const item of displaced.filter((one) => !isEdit(one)))
          page.foldEdits(item.lines.flatMap(openEdits), 'list');
    }
}

function foldPaging(page: JudgedPage, pagesCameOrWent: number): void {
  const shifted = page.lines.filter(({ edits }) => edits.some(({ fold }) => fold === 'list'));
  const isList = shifted.some(({ line }) => !line.isChrome);
  for (const line of page.open) {
    const counts = openEdits(line).filter(
      (edit) =>
        (shifted.length > 0 && isCountBesideLink(edit, pagesCameOrWent)) ||
        (isList && (isTotal(edit, pagesCameOrWent) || isRowNumber(edit, pagesCameOrWent))),
    );
    page.foldEdits(pagesCameOrWent > 0 && isPager(line, page.key) ? line.edits : counts, 'list');
  }
}

/** `edited`: items that have moved between pages, and differ in more than that. */
export function foldLists(pages: JudgedPage[], edited: Set<JudgedLine>, earlier: EarlierCause[]): void {
  const causes = new Causes(pages, earlier);
  const changed = pages.filter(({ course, fold }) => course === 'changed' && !fold);
  for (const page of changed) foldListings(page, causes);
  foldEchoes(changed);
  const firsts = new Map<string, JudgedPage>();
  for (const page of changed) {
    foldDisplaced(page, edited);
    foldShifts(page, causes, edited);
    foldPaging(page, causes.countFor(page));
    const cause = page.foldedUnder('list');
    if (cause && !firsts.has(listOf(page.key))) firsts.set(listOf(page.key), cause);
  }
  for (const page of pages.filter(({ course, fold }) => course === 'new' && !fold)) foldShifts(page, causes, edited);
  // The later pages of a list shifted for the post that its first page shows.
  for (const page of pages) page.foldEdits([], 'list', firsts.get(listOf(page.key)));
}
