import type { LearntRule } from '../../../shared/link-rules.ts';
import type { Sample } from '../../../shared/progress.ts';
import type { Detection } from '../../../shared/rules.ts';
import { SAMPLE_SUFFIX } from '../../model/effects.ts';
import { linkRulesNote } from '../../model/link-rules.ts';
import { blankNotes, type ChangeCounts } from '../../model/records.ts';
import type { StoreViews } from '../interfaces/store.ts';
import { fromJson, SMALL_NOTES } from './fragments.ts';
import { logView } from './log-view.ts';
import type { Queries } from './queries.ts';
import { crawlTotals, Tally, totalsOf } from './tallies.ts';

const MAX_SAMPLES = 240;
const MAX_DEPTHS = 1000;

type CrawlViews = Pick<
  StoreViews,
  | 'notes'
  | 'undoNote'
  | 'linkRules'
  | 'isLinkedFromContent'
  | 'counts'
  | 'totals'
  | 'changes'
  | 'detections'
  | 'history'
  | 'log'
>;

/** The engine stores a sample a second. In a long crawl neighbours are merged, to keep the chart's points few. */
async function samplesOf(db: Queries): Promise<Sample[]> {
  const last = (await db.get<{ id: number | null }>('SELECT max(id) AS id FROM samples'))?.id ?? 0;
  const sums = ['seconds', '"indexed"', 'fetched', 'duplicate', 'redirected', 'failed'];
  return db.all<Sample>(
    `SELECT at, ${sums.map((sum) => `bucket.${sum}`).join(', ')}, queued, held, bucket.response_ms AS "responseMs"
     FROM (SELECT max(id) AS id, ${sums.map((sum) => `sum(${sum}) AS ${sum}`).join(', ')}, avg(response_ms) AS response_ms
           FROM samples GROUP BY (id - 1) / CAST(? AS INTEGER)) bucket JOIN samples USING (id) ORDER BY id`,
    Math.max(1, Math.ceil(last / MAX_SAMPLES)),
  );
}

export function crawlViews(db: Queries): CrawlViews {
  return {
    async notes() {
      const rows = await db.all<{ name: string; value: string }>(`SELECT name, value FROM ${SMALL_NOTES}`);
      return { ...blankNotes, ...Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)])) };
    },

    counts: async () => (await crawlTotals(db)).counts,
    totals: () => crawlTotals(db),

    async undoNote(name) {
      return fromJson((await db.get<{ value: string }>('SELECT value FROM notes WHERE name = ?', name))?.value ?? null);
    },

    async isLinkedFromContent(id) {
      return (await db.all('SELECT 1 FROM links WHERE to_id = ? AND NOT chrome LIMIT 1', id)).length > 0;
    },

    async linkRules(host) {
      const names = host === undefined ? 'links:%' : linkRulesNote(host);
      const rows = await db.all<{ value: string }>('SELECT value FROM notes WHERE name LIKE ? ORDER BY name', names);
      return rows.flatMap(({ value }) => JSON.parse(value) as LearntRule[]);
    },

    async changes() {
      const changes: ChangeCounts = { new: 0, changed: 0, gone: 0, unchanged: 0 };
      const rows = await db.all<{ state: keyof ChangeCounts; n: number }>(
        `SELECT state, sum(n) AS n FROM tallies WHERE kind = ${Tally.change} AND state <> '' GROUP BY state`,
      );
      for (const { state, n } of rows) changes[state] = n;
      return changes;
    },

    async detections() {
      const rows = await db.all<{ detection: string; detectedAt: number; held: number; queuedSamples: number }>(
        `SELECT detection, detected_at AS "detectedAt", (SELECT count(*) FROM urls WHERE detection_id = d.id) AS held,
           (SELECT count(*) FROM urls WHERE detection_id = d.id || '${SAMPLE_SUFFIX}') AS "queuedSamples"
         FROM detections d ORDER BY rowid DESC`,
      );
      return rows.map(({ detection, ...rest }) => ({ ...(JSON.parse(detection) as Detection), ...rest }));
    },

    async history() {
      const tallied = (kind: number): string =>
        `FROM tallies WHERE kind = ${kind} GROUP BY owner HAVING sum(n) > 0 ORDER BY owner`;
      const rows = await db.all<{ owner: number }>(`SELECT owner ${tallied(Tally.depth)} LIMIT ${MAX_DEPTHS}`);
      const depths = rows.map(({ owner }) => owner);
      const totalsAt = await totalsOf(db, Tally.depth, depths);
      return {
        samples: await samplesOf(db),
        statuses: await db.all(`SELECT owner AS status, sum(n) AS responses ${tallied(Tally.status)}`),
        depths: depths.map((depth) => ({ depth, counts: totalsAt(depth).counts })),
      };
    },

    log: logView(db),
  };
}
