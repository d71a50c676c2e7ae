import { MAX_COPIES, type IndexChanges, type PageFacts, type StoredUrl } from '../../../search/index/storage.ts';
import { CHANGES_PER_READ, RANKS_ID, toPageRanks } from '../../sql/search-tables.ts';
import type { Connection } from '../connection.ts';
import { hasSearchTables } from './tables.ts';

type CopyRow = [key: string, href: string | null, blocked: number];

/** Bits. */
const [BLOCKED, UNTRANSLATED, GONE, SPAM] = [1, 2, 4, 8];

/** The facts of the changed pages, each as a list. `key` is null for a page that is not in the index. */
interface Columns extends Record<'id' | 'depth' | 'length' | 'titleLength' | 'listing' | 'digest' | 'flags', number[]> {
  key: (string | null)[];
  href: (string | null)[];
  language: (string | null)[];
  date: (string | null)[];
  copies: (CopyRow[] | null)[];
}

const COLUMNS: Record<keyof Columns, string> = {
  id: 'c.id',
  key: 'u.key',
  href: 'u.href',
  depth: 'u.depth',
  language: 'p.language',
  date: 'p.date',
  length: 'p.length',
  titleLength: 'p.title_length',
  // In thousandths, since fractions are slow to print.
  listing: 'CAST(round(1000 * p.listing) AS INTEGER)',
  digest: 'p.digest',
  flags: `${BLOCKED} * (u.blocked_by IS NOT NULL) + ${UNTRANSLATED} * p.untranslated + ${GONE} * p.gone
    + ${SPAM} * (coalesce(p.own_signals, p.scheme_signals) IS NOT NULL AND c.id NOT IN search_overrules)`,
  copies: `iif(EXISTS (SELECT 1 FROM urls WHERE copy_of = c.id), json((
    SELECT json_group_array(json_array(key, href, blocked_by IS NOT NULL))
    FROM (SELECT key, href, blocked_by FROM urls WHERE copy_of = c.id ORDER BY id LIMIT ${MAX_COPIES}))), NULL)`,
};

// A JSON list for each column crosses into JavaScript several times quicker than rows do.
const CHANGES = `
  SELECT max(c.revision) AS revision, json_object(${Object.entries(COLUMNS)
    .map(([name, value]) => `'${name}', json_group_array(${value})`)
    .join()}) AS columns
  FROM (SELECT * FROM search_changes WHERE revision > ? ORDER BY revision LIMIT ${CHANGES_PER_READ}) c
  LEFT JOIN search_pages p ON p.id = c.id LEFT JOIN urls u ON u.id = p.id`;

const NO_COPIES: readonly StoredUrl[] = [];
const toCopy = ([key, href, blocked]: CopyRow): StoredUrl => ({ key, href: href ?? key, blocked: blocked === 1 });

function factsAt(columns: Columns, at: number, id: number, key: string): PageFacts {
  const flags = columns.flags[at] ?? 0;
  return {
    id,
    key,
    href: columns.href[at] ?? key,
    blocked: (flags & BLOCKED) !== 0,
    depth: columns.depth[at] ?? 0,
    language: columns.language[at] ?? null,
    date: columns.date[at] ?? null,
    length: columns.length[at] ?? 0,
    titleLength: columns.titleLength[at] ?? 0,
    listing: (columns.listing[at] ?? 0) / 1000,
    untranslated: (flags & UNTRANSLATED) !== 0,
    digest: columns.digest[at] ?? 0,
    gone: (flags & GONE) !== 0,
    spam: (flags & SPAM) !== 0,
    copies: columns.copies[at]?.map(toCopy) ?? NO_COPIES,
  };
}

export function readChanges(db: Connection, since: number): IndexChanges {
  const changes: IndexChanges = { epoch: '', revision: since, pages: [], removed: [], ranks: null, more: false };
  if (!hasSearchTables(db)) return changes;
  changes.epoch = db.get<{ epoch: string }>('SELECT epoch FROM search_state')?.epoch ?? '';
  const found = db.get<{ revision: number | null; columns: string }>(CHANGES, since);
  if (!found?.revision) return changes;
  const columns = JSON.parse(found.columns) as Columns;
  columns.id.forEach((id, at) => {
    const key = columns.key[at];
    if (id === RANKS_ID) changes.ranks = toPageRanks(db.get('SELECT ids, ranks FROM search_ranks'));
    else if (key) changes.pages.push(factsAt(columns, at, id, key));
    else changes.removed.push(id);
  });
  return { ...changes, revision: found.revision, more: columns.id.length === CHANGES_PER_READ };
}
