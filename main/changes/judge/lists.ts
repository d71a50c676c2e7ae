// A new post shows on many pages besides its own: in lists, sidebars, pagers, totals and "next post" links.
import { isField } from '../diff/difference.ts';
import { textOf, wordsOf } from '../text/tokens.ts';
import { foldEchoes } from './echoes.ts';
import { linksOf, openEdits, type JudgedEdit, type JudgedLine, type JudgedPage } from './page.ts';
import { isCountBesideLink, isPager, isRowNumber, isTotal, listOf } from './paging.ts';

/** Of an item, that the page which it leads to lacks: "Read more", a category, an author. More is text of its own. */
const MAX_OWN_WORDS = 6;
/** Fewer items that take each other's place are an edit, as where a form is replaced by this year's. */
const MIN_REPLACED_ITEMS = 3;
const MAX_NEIGHBOUR_LINE_CHARS = 300;
const NEIGHBOUR = /^\W*(?:next|prev(?:ious)?|newer|older)\b|^\P{L}*(?:다음|이전|윗|아랫) ?글/iu;

/** The pages that came or went, by each address that leads to them. */
function newsByKey(pages: JudgedPage[]): Map<string, JudgedPage> {
  const news = new Map<string, JudgedPage>();
  for (const page of pages.filter(({ course }) => course === 'new' || course === 'gone')) {
    let shown: JudgedPage | undefined = page;
    for (let steps = 0; shown?.fold && steps < 10; steps++) shown = shown.foldedUnder(shown.fold);
    if (shown?.isNews && shown.course === page.course) news.set(page.key, shown);
  }
  return news;
}

const vocabularies = new WeakMap<JudgedPage, Set<string>>();

function listsOnly({ line }: JudgedLine, target: JudgedPage): boolean {
  const { title, excerpt = [] } = target.difference;
  const known = vocabularies.get(target) ?? new Set(wordsOf([title, ...excerpt.map(textOf)].join(' ')));
  vocabularies.set(target, known);
  const own = wordsOf(line.pieces.map(({ link, text }) => (link ? ' ' : text)).join(''));
  return own.filter((word) => !known.has(word)).length <= MAX_OWN_WORDS;
}

const isNeighbourLink = ({ line }: JudgedLine): boolean =>
  textOf(line).length <= MAX_NEIGHBOUR_LINE_CHARS && NEIGHBOUR.test(textOf(line));

function foldListings(page: JudgedPage, news: Map<string, JudgedPage>): void {
  for (const judged of page.open.filter(({ line }) => !isField(line))) {
    const { before, after, line, hunk } = judged;
    const leadsTo = (links: string[], course: string): JudgedPage | undefined =>
      links.map((link) => news.get(link)).find((target) => target?.course === course);
    const target = leadsTo(linksOf(after), 'new') ?? leadsTo(linksOf(before), 'gone');
    if (!target) continue;
    if (isNeighbourLink(judged)) {
      const replaced = page.open.filter(
        (other) => other.hunk === hunk && other.line.place === line.place && isNeighbourLink(other),
      );
      page.foldEdits(replaced.flatMap(openEdits), 'list', target);
    } else if (!before || !after) {
      if (line.item && listsOnly(judged, target)) page.foldEdits(judged.edits, 'list', target);
    } else if (line.isChrome || wordsOf(textOf(line)).length === 0) {
      // A calendar has gained or lost a link, for a day or a month.
      const isOfLink = ({ kind, before: old, after: now, piece }: JudgedEdit): boolean =>
        !(old.trim() && now.trim()) && (kind === 'address' ? news.has(old || now) : news.has(piece.link ?? ''));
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
export function foldLists(pages: JudgedPage[], edited: Set<JudgedLine>): void {
  const news = newsByKey(pages);
  const cameOrWent = new Set(news.values()).size;
  const changed = pages.filter(({ course, fold }) => course === 'changed' && !fold);
  for (const page of changed) foldListings(page, news);
  foldEchoes(changed);
  const causes = new Map<string, JudgedPage>();
  for (const page of changed) {
    foldDisplaced(page, edited);
    foldPaging(page, cameOrWent);
    const cause = page.foldedUnder('list');
    if (cause && !causes.has(listOf(page.key))) causes.set(listOf(page.key), cause);
  }
  // The later pages of a list shifted for the post that its first page shows.
  for (const page of pages) page.foldEdits([], 'list', causes.get(listOf(page.key)));
}
