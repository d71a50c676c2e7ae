import type { LogEntry, Sample } from '../../../shared/progress.ts';
import type { Detection } from '../../../shared/rules.ts';
import type { Facts } from '../../../shared/text/phrases.ts';
import { blankNotes, type ChangeCounts } from '../records.ts';
import type { StoreViews } from '../store.ts';
import type { Connection } from './connection.ts';
import { Tally } from './schema.ts';
import { fromJson, paged } from './sql.ts';
import { countsOf } from './tallies.ts';

const MOST_SAMPLES = 240;
const MOST_DEPTHS = 1000;

type CrawlViews = Pick<StoreViews, 'notes' | 'counts' | 'changes' | 'detections' | 'history' | 'log'>;

function samplesOf(db: Connection): Sample[] {
  const last = db.get<{ id: number | null }>('SELECT max(id) AS id FROM samples')?.id ?? 0;
  // Beside max(), SQLite takes the bare columns from the row that holds the maximum.
  return db.all<Sample>(
    `SELECT max(at) AS at, sum(seconds) AS seconds, sum("indexed") AS "indexed", sum(fetched) AS fetched, sum(duplicate) AS duplicate,
            sum(redirected) AS redirected, sum(failed) AS failed, queued, held, avg(response_ms) AS responseMs
     FROM samples GROUP BY (id - 1) / CAST(? AS INTEGER)`,
    Math.max(1, Math.ceil(last / MOST_SAMPLES)),
  );
}

export function crawlViews(db: Connection): CrawlViews {
  return {
    async notes() {
      const rows = db.all<{ name: string; value: string }>('SELECT name, value FROM notes');
      return { ...blankNotes, ...Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)])) };
    },

    async counts() {
      return countsOf(db, Tally.crawl, 0);
    },

    async changes() {
      const changes: ChangeCounts = { new: 0, changed: 0, gone: 0, unchanged: 0 };
      const rows = db.all<{ state: keyof ChangeCounts; n: number }>(
        `SELECT state, n FROM tallies WHERE kind = ${Tally.change} AND state <> ''`,
      );
      for (const { state, n } of rows) changes[state] = n;
      return changes;
    },

    async detections() {
      const rows = db.all<{ detection: string; detectedAt: number; held: number }>(
        `SELECT detection, detected_at AS detectedAt, (SELECT count(*) FROM urls WHERE detection_id = d.id) AS held FROM detections d ORDER BY rowid DESC`,
      );
      return rows.map(({ detection, ...rest }) => ({ ...(JSON.parse(detection) as Detection), ...rest }));
    },

    async history() {
      const depths = db.all<{ depth: number }>(
        `SELECT DISTINCT owner AS depth FROM tallies WHERE kind = ${Tally.depth} AND n > 0 ORDER BY 1 LIMIT ${MOST_DEPTHS}`,
      );
      return {
        samples: samplesOf(db),
        statuses: db.all(`SELECT owner AS status, n AS responses FROM tallies WHERE kind = ${Tally.status} ORDER BY 1`),
        depths: depths.map(({ depth }) => ({ depth, counts: countsOf(db, Tally.depth, depth) })),
      };
    },

    async log({ kind, text }, from, limit) {
      const forwards = 'after' in from;
      const rows = db.all<Omit<LogEntry, 'facts'> & { facts: string | null }>(
        `SELECT l.id, at, kind, code, coalesce(u.href, u.key) AS url, l.reason, facts FROM log l LEFT JOIN urls u ON u.id = url_id
         WHERE l.id ${forwards ? '>' : '<'} ?1 AND (?2 IS NULL OR kind = ?2) ${kind && kind !== 'decision' ? "AND kind <> 'decision'" : ''}
           AND (?3 = '' OR instr(lower(concat_ws(' ', code, u.key, l.reason, facts)), ?3) OR instr(lower(u.key), ?4))
         ORDER BY l.id ${forwards ? '' : 'DESC'} LIMIT ?5`,
        forwards ? from.after : (from.before ?? Number.MAX_SAFE_INTEGER),
        ...[kind ?? null, text.toLowerCase(), encodeURI(Buffer.from(text).toString()).toLowerCase(), limit],
      );
      return paged(
        rows.map((row) => ({ ...row, facts: fromJson<Facts>(row.facts) })),
        limit,
      );
    },
  };
}
