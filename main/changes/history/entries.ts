// Reads the history: the entries of a period, and one entry in full.
import type { ChangeDetail, ChangeEntry, ChangeFilter, DiffRow } from '../../../shared/changes.ts';
import { normalForm } from '../../../shared/normal-form.ts';
import type { Slice } from '../../model/paging.ts';
import { decodeLeniently } from '../../url/shapes.ts';
import { courseOf } from '../compare.ts';
import { unpackDifference, type Difference } from '../diff/difference.ts';
import type { Marks } from '../judge/page.ts';
import type { ChangeHead, ChangeViews, StoredChange } from '../storage.ts';
import { textOf } from '../text/tokens.ts';
import { rowsOf, summaryOf } from './show.ts';

const ENTRIES_AT_ONCE = 200;
const MAX_LISTED_PAGES = 50;
const ORDER = ['new', 'changed', 'gone'];

/** For a new post that the crawl took for a near copy, and so has no headings of: the one that its twin lacks. */
function ownHeading({ twin, pairs }: Difference): string | undefined {
  if (!twin || pairs.some(({ after }) => after?.place === '@title')) return undefined;
  const line = pairs.find(({ after }) => after?.isHeading && !after.item && !after.isChrome)?.after;
  return line && textOf(line);
}

async function detailOf(views: ChangeViews, stored: StoredChange): Promise<ChangeDetail | null> {
  const { id, recrawl, at, href, packed, marks, fold, isRead, isWithheld } = stored;
  if (!packed || !marks) return null;
  const difference = unpackDifference(packed, stored.sample);
  const change = stored.change && stored.change !== 'unchanged' ? stored.change : (courseOf(stored) ?? 'changed');
  const all = rowsOf(difference, JSON.parse(marks) as Marks, change, fold !== null);
  const rows = all.filter(({ field }: DiffRow) => field !== null || !isWithheld);
  const folded = await views.foldedUnder(id);
  const repeats = folded.filter((other) => other.fold === 'repeat');
  const entry: ChangeEntry = {
    ...{ url: href, change, title: stored.ownTitle ?? ownHeading(difference) ?? difference.title },
    ...summaryOf(rows.filter((row) => fold !== null || row.fold === null)),
    ...{ alsoOn: repeats.slice(0, MAX_LISTED_PAGES).map((other) => other.href), alsoOnTotal: repeats.length },
    ...{ id, visit: recrawl, at, read: isRead, fold },
  };
  return {
    ...{ entry, rows, isCut: !!difference.isCut, hasNoText: !!difference.isOpaque || isWithheld },
    folded: folded
      .slice(0, MAX_LISTED_PAGES)
      .map((other) => ({ id: other.id, url: other.href, fold: other.fold ?? 'list' })),
    foldedTotal: folded.length,
    copyOf: fold && difference.twin ? difference.twin.key : null,
  };
}

/** Null if there is none, or its URL is blocked. */
export async function changeDetail(views: ChangeViews, id: number): Promise<ChangeDetail | null> {
  const [stored] = await views.byIds([id]);
  return stored && !stored.isBlocked ? detailOf(views, stored) : null;
}

async function* entriesOf(views: ChangeViews, heads: ChangeHead[]): AsyncGenerator<ChangeEntry> {
  for (let from = 0; from < heads.length; from += ENTRIES_AT_ONCE) {
    const ids = heads.slice(from, from + ENTRIES_AT_ONCE).map(({ id }) => id);
    const stored = new Map((await views.byIds(ids)).map((change) => [change.id, change]));
    for (const change of ids.flatMap((id) => stored.get(id) ?? [])) {
      const detail = await detailOf(views, change);
      if (detail) yield detail.entry;
    }
  }
}

const searchable = (text: string): string => normalForm(text).toLowerCase();

/** All that the filter lets through: the latest visit first, and in each the new pages, then the changed, then the gone. */
export async function matchingHeads(views: ChangeViews, filter: ChangeFilter): Promise<ChangeHead[]> {
  const { visit, since, change, unread, folded } = filter;
  const recrawl = visit ?? (await views.recrawls())[0]?.id ?? 0;
  const kindOf = (head: ChangeHead): string => (folded ? head.seen : (head.change ?? ''));
  const heads = (await views.heads(visit === undefined && since !== undefined ? { since } : { recrawl }, folded))
    .filter((head) => (!change || kindOf(head) === change) && !(unread && head.isRead))
    .sort((one, other) => other.recrawl - one.recrawl || ORDER.indexOf(kindOf(one)) - ORDER.indexOf(kindOf(other)));
  const wanted = searchable(filter.containing.trim());
  if (!wanted) return heads;
  const found = new Set<number>();
  for await (const { id, title, url, added, removed } of entriesOf(views, heads))
    if (searchable([title, decodeLeniently(url), url, ...added, ...removed].join('\n')).includes(wanted)) found.add(id);
  return heads.filter(({ id }) => found.has(id));
}

export async function listChanges(
  views: ChangeViews,
  filter: ChangeFilter,
  { offset, limit }: Slice,
): Promise<{ changes: ChangeEntry[]; total: number }> {
  const heads = await matchingHeads(views, filter);
  const changes: ChangeEntry[] = [];
  for await (const entry of entriesOf(views, heads.slice(offset, offset + limit))) changes.push(entry);
  return { changes, total: heads.length };
}
