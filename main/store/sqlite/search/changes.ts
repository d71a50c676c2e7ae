import { MAX_COPIES, type IndexChanges, type PageFacts, type StoredUrl } from '../../../search/index/storage.ts';
import { CHANGES_PER_READ, RANKS_ID, toPageRanks } from '../../sql/search-tables.ts';
import type { Connection } from '../connection.ts';
import { hasSearchTables } from './tables.ts';

type LocationRow = [key: string, href: string | null, blocked: number];
type FactsRow = [
  location: LocationRow,
  depth: number,
  language: string | null,
  date: string | null,
  length: number,
  titleLength: number,
  listing: number,
  untranslated: number,
  digest: number,
  gone: number,
  spam: number,
  copies: LocationRow[],
];

// As one JSON text, which crosses into JavaScript several times quicker than rows do.
const CHANGES = `
  SELECT max(c.revision) AS revision, json_group_array(json_array(c.id, iif(p.id IS NULL OR u.id IS NULL, NULL, json_array(
    json_array(u.key, u.href, u.blocked_by IS NOT NULL), u.depth, p.language, p.date, p.length, p.title_length,
    round(p.listing, 3), p.untranslated, p.digest, p.gone,
    coalesce(p.own_signals, p.scheme_signals) IS NOT NULL AND c.id NOT IN search_overrules,
    (SELECT json_group_array(json_array(key, href, blocked_by IS NOT NULL))
     FROM (SELECT key, href, blocked_by FROM urls WHERE copy_of = c.id ORDER BY id LIMIT ${MAX_COPIES}))
  )))) AS rows
  FROM (SELECT * FROM search_changes WHERE revision > ? ORDER BY revision LIMIT ${CHANGES_PER_READ}) c
  LEFT JOIN search_pages p ON p.id = c.id LEFT JOIN urls u ON u.id = p.id`;

const NO_COPIES: readonly StoredUrl[] = [];

function toFacts(id: number, row: FactsRow): PageFacts {
  const [[key, href, blocked], depth, language, date, length, titleLength, listing, untranslated, digest] = row;
  const copies = row[11].map(([key, href, blocked]) => ({ key, href: href ?? key, blocked: blocked === 1 }));
  return {
    id,
    key,
    href: href ?? key,
    blocked: blocked === 1,
    depth,
    language,
    date,
    length,
    titleLength,
    listing,
    untranslated: untranslated === 1,
    digest,
    gone: row[9] === 1,
    spam: row[10] === 1,
    copies: copies.length > 0 ? copies : NO_COPIES,
  };
}

export function readChanges(db: Connection, since: number): IndexChanges {
  const changes: IndexChanges = { epoch: '', revision: since, pages: [], removed: [], ranks: null, more: false };
  if (!hasSearchTables(db)) return changes;
  changes.epoch = db.get<{ epoch: string }>('SELECT epoch FROM search_state')?.epoch ?? '';
  const found = db.get<{ revision: number | null; rows: string }>(CHANGES, since);
  const rows = JSON.parse(found?.rows ?? '[]') as [number, FactsRow | null][];
  for (const [id, facts] of rows) {
    if (id === RANKS_ID) changes.ranks = toPageRanks(db.get('SELECT ids, ranks FROM search_ranks'));
    else if (facts) changes.pages.push(toFacts(id, facts));
    else changes.removed.push(id);
  }
  return { ...changes, revision: found?.revision ?? since, more: rows.length === CHANGES_PER_READ };
}
