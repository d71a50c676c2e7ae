import type { GraphPage, GraphSlice, IncomingLink, LinkAnalysisStore } from '../../../search/graph/storage.ts';
import { AMONG } from '../../sql/fragments.ts';
import { RANKS_ID, signalsToJson } from '../../sql/search-tables.ts';
import type { Connection } from '../connection.ts';
import { jsonRows } from './json-rows.ts';
import { recordChange } from './tables.ts';

const UNANALYSED = `FROM search_changes WHERE revision > (SELECT surveyed FROM search_state) AND id <> ${RANKS_ID}`;

export function countUnanalysed(db: Connection): number {
  return db.get<{ n: number }>(`SELECT count(*) AS n ${UNANALYSED}`)?.n ?? 0;
}

function readSlice(db: Connection, first: number, last: number): GraphSlice {
  const pages = jsonRows<[number, string, number, number, number, number, string | null, number]>(
    db,
    `json_array(p.id, h.name, u.depth, p.length, p.listing, p.own_signals IS NOT NULL, p.scheme_signals, o.id IS NOT NULL)`,
    `FROM search_pages p JOIN urls u USING (id) JOIN hosts h ON h.id = u.host_id LEFT JOIN search_overrules o ON o.id = p.id
     WHERE p.id BETWEEN ? AND ? AND NOT p.gone`,
    first,
    last,
  );
  const others = jsonRows<[number, number | null, number]>(
    db,
    'json_array(id, coalesce(copy_of, target_id), blocked_by IS NOT NULL)',
    'FROM urls WHERE id BETWEEN ? AND ? AND coalesce(copy_of, target_id, blocked_by) IS NOT NULL',
    first,
    last,
  );
  const links = db.all<{ source: number; targets: string }>(
    `SELECT from_id AS source, json_group_array(2 * to_id + chrome) AS targets FROM links
     WHERE from_id BETWEEN ? AND ? AND NOT nofollow GROUP BY from_id`,
    first,
    last,
  );
  return {
    pages: pages.map(([id, host, depth, length, listing, ownSpam, signals, overruled]): GraphPage => {
      return { id, host, depth, length, listing, ownSpam: ownSpam === 1, signals, overruled: overruled === 1 };
    }),
    aliases: others.flatMap(([id, target]) => (target === null ? [] : [{ id, target }])),
    blocked: others.filter(([, , blocked]) => blocked).map(([id]) => id),
    links: links.map(({ source, targets }) => ({ from: source, targets: JSON.parse(targets) as number[] })),
  };
}

/** For one run of link analysis. Its methods are all synchronous. */
export function openLinkAnalysisStore(db: Connection): LinkAnalysisStore {
  let revision = 0;
  return {
    begin() {
      revision = db.get<{ n: number | null }>('SELECT max(revision) AS n FROM search_changes')?.n ?? 0;
      const lastId = db.get<{ id: number | null }>('SELECT max(id) AS id FROM urls')?.id ?? 0;
      return { lastId, changed: jsonRows<number>(db, 'id', UNANALYSED) };
    },
    slice: (first, last) => readSlice(db, first, last),
    linksTo: (id, limit) =>
      jsonRows<[number, string, number]>(
        db,
        'json_array(from_id, text, chrome)',
        'FROM (SELECT from_id, text, chrome FROM links WHERE to_id = ? AND NOT nofollow LIMIT ?)',
        id,
        limit,
      ).map(([from, text, chrome]): IncomingLink => ({ from, text, chrome: chrome === 1 })),
    sketches: (ids) =>
      db.all(`SELECT id, title, language, sketch FROM search_pages WHERE id ${AMONG}`, JSON.stringify(ids)),
    packedText: (id) => db.get<{ bytes: Uint8Array }>('SELECT bytes FROM search_whole_texts WHERE id = ?', id)?.bytes,
    urlOf: (id) => db.get<{ key: string }>('SELECT key FROM urls WHERE id = ?', id)?.key ?? '',
    saveSignals(id, signals) {
      db.run('UPDATE search_pages SET scheme_signals = ? WHERE id = ?', signalsToJson(signals), id);
      recordChange(db, id);
    },
    saveRanks({ ids, ranks }) {
      db.run('DELETE FROM search_ranks');
      if (ids.length > 0) {
        db.run('INSERT INTO search_ranks VALUES (?, ?)', new Uint8Array(ids.buffer), new Uint8Array(ranks.buffer));
      }
      recordChange(db, RANKS_ID);
    },
    saveAnchors(anchors) {
      for (const { id, keys } of anchors) {
        db.run('INSERT OR REPLACE INTO search_anchors (rowid, keys) VALUES (?, ?)', id, keys);
      }
    },
    finish() {
      db.run('UPDATE search_state SET surveyed = ?', revision);
    },
  };
}
