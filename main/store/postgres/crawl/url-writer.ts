import { FRONT_RANK, type Discovery, type UrlUpdate } from '../../../model/batch.ts';
import {
  lateDiscoveryUpdates,
  leavesIndex,
  releaseUpdates,
  verdictForCopies,
  verdictWithoutOriginal,
  type HeldUrl,
} from '../../../model/effects.ts';
import { hostnameOf } from '../../../url/canonical.ts';
import { QUEUE_STATE } from '../../sql/fragments.ts';
import { HELD_GROUP, type CopyRow } from '../../sql/statements.ts';
import type { Sql } from '../database.ts';
import { asTable, type Columns } from '../dialect.ts';
import { removeEntries } from '../search/entries.ts';
import { insertDiscoveries } from './discoveries.ts';
import { knownUrls } from './lookups.ts';
import { PatternCounts } from './pattern-counts.ts';
import { GIVEN_VERDICT, LOG_VERDICTS, SET_VERDICT, setEach } from './verdict-columns.ts';

/** Splits a list into rounds in which no id comes twice, since one statement changes a row only once. */
export function inRounds<Row extends { id: number }>(rows: Row[]): Row[][] {
  const rounds: Row[][] = [];
  const timesSeen = new Map<number, number>();
  for (const row of rows) {
    const round = timesSeen.get(row.id) ?? 0;
    timesSeen.set(row.id, round + 1);
    (rounds[round] ??= []).push(row);
  }
  return rounds;
}

/** The fields of an update that set a column and nothing else. */
const PLAIN_COLUMNS: Columns<UrlUpdate> = {
  href: ['text', ({ href }) => href],
  role: ['text', ({ role }) => role],
  rank: ['integer', ({ rank }) => rank],
  attempts: ['integer', ({ attempts }) => attempts],
  not_before: ['bigint', ({ notBefore }) => notBefore && Math.ceil(notBefore)],
};

export const idsOf = (rows: { id: number }[]): number[] => rows.map(({ id }) => id);
/** Every worker locks rows in this order, against deadlocks. */
const byId = (a: { id: number }, b: { id: number }): number => a.id - b.id;

/** The changes to rows of `urls` within one transaction. Each statement changes many rows, to save round trips. */
export class UrlWriter {
  readonly hostsWithNewWork = new Set<string>();
  readonly patterns = new PatternCounts();

  constructor(readonly sql: Sql) {}

  async discover(discoveries: Discovery[]): Promise<void> {
    if (discoveries.length === 0) return;
    const late = new Map(discoveries.map((discovery) => [discovery.key, discovery]));
    for (const { key, patternId, queued } of await insertDiscoveries(this.sql, discoveries)) {
      late.delete(key);
      this.patterns.of(patternId).found++;
      if (queued) this.hostsWithNewWork.add(hostnameOf(key));
    }
    const known = await knownUrls(this.sql, late.keys());
    const updates = [...late.values()].flatMap((discovery) => {
      const url = known.get(discovery.key);
      return url ? lateDiscoveryUpdates(discovery, url) : [];
    });
    await this.update(updates);
  }

  async update(updates: UrlUpdate[]): Promise<void> {
    for (const round of inRounds(updates)) {
      await this.setFields(round.filter(({ id, shorterPath, ...rest }) => Object.keys(rest).length > 0));
      await this.lowerDepths(round.flatMap(({ id, shorterPath }) => (shorterPath ? [{ id, ...shorterPath }] : [])));
    }
  }

  async release(group: string, limit: number | null): Promise<void> {
    const held = await this.sql.all<HeldUrl>(HELD_GROUP, group, Number(limit === null));
    await this.update(releaseUpdates(held, limit).map((update) => ({ ...update, expectedState: 'held' })));
  }

  async requeueCopiesOf(ids: number[]): Promise<void> {
    if (ids.length === 0) return;
    const copies = await this.sql.all<CopyRow>(
      'UPDATE urls SET copy_of = NULL, attempts = 0 WHERE copy_of = ANY (?) RETURNING id, state, revisit',
      ids,
    );
    const duplicates = copies.filter(({ state }) => state === 'duplicate');
    await this.update(duplicates.map(({ id, revisit }) => ({ id, verdict: verdictWithoutOriginal(revisit) })));
  }

  private async setFields(updates: UrlUpdate[]): Promise<void> {
    if (updates.length === 0) return;
    // A verdict is dropped if the URL's state is no longer `was`, but a block holds regardless, so it is written apart.
    const blocks = updates.filter(
      ({ expectedState, blockedBy }) => expectedState !== undefined && blockedBy !== undefined,
    );
    await this.setFields(blocks.map(({ id, blockedBy }) => ({ id, blockedBy })));
    const rows = asTable(updates.toSorted(byId), {
      id: ['integer', ({ id }) => id],
      was: ['text', ({ expectedState }) => expectedState],
      ...GIVEN_VERDICT,
      ...PLAIN_COLUMNS,
      leaves_index: ['boolean', ({ verdict }) => verdict && leavesIndex(verdict)],
      // Null is a value for these two, so a flag says whether they are given.
      sets_block: ['boolean', ({ blockedBy }) => blockedBy !== undefined],
      blocked_by: ['text', ({ blockedBy }) => blockedBy],
      sets_lineage: ['boolean', ({ lineage }) => lineage !== undefined],
      lineage: ['text', ({ lineage }) => lineage],
    });
    const changed = await this.sql.all<{ id: number; key: string; requeued: number; unindexed: number }>(
      `WITH changed AS (
         UPDATE urls u SET ${SET_VERDICT},
           ${setEach(Object.keys(PLAIN_COLUMNS), (column) => `coalesce(given.${column}, u.${column})`)},
           blocked_by = iif(sets_block, given.blocked_by, u.blocked_by), lineage = iif(sets_lineage, given.lineage, u.lineage)
         FROM ${rows.sql} WHERE u.id = given.id AND (was IS NULL OR was IN (u.state, u.revisit))
         RETURNING u.id, key, given.state, given.reason, given.evidence, is_logged,
           coalesce(u.revisit, u.state) = 'queued' AND (given.state IS NOT NULL OR sets_block AND given.blocked_by IS NULL) AS requeued,
           leaves_index AND checksum IS NOT NULL AS unindexed),
       logged AS (${LOG_VERDICTS})
       SELECT id, key, requeued, unindexed FROM changed WHERE requeued OR unindexed`,
      ...[...rows.values, Date.now()],
    );
    for (const { key, requeued } of changed) if (requeued) this.hostsWithNewWork.add(hostnameOf(key));
    const unindexed = new Set(idsOf(changed.filter((row) => row.unindexed)));
    await removeEntries(this.sql, [...unindexed]);
    for (const update of updates) if (unindexed.has(update.id)) await this.updateCopies(update);
  }

  /** The copies of a page that has left the index go to its original, or else get what `verdictForCopies` says. */
  private async updateCopies({ id, copyOf, verdict }: UrlUpdate): Promise<void> {
    const { sql } = this;
    const page = await sql.get<{ original: number | null }>(
      'UPDATE urls SET copy_of = (SELECT coalesce(copy_of, id) FROM urls WHERE key = ?) WHERE id = ? RETURNING copy_of AS original',
      ...[copyOf ?? null, id],
    );
    if (page?.original) return void (await sql.run('UPDATE urls SET copy_of = ? WHERE copy_of = ?', page.original, id));
    const inherited = verdict && verdictForCopies(verdict);
    if (!inherited) return this.requeueCopiesOf([id]);
    const copies = await sql.all<{ id: number }>("SELECT id FROM urls WHERE copy_of = ? AND state = 'duplicate'", id);
    await this.update(copies.map(({ id }) => ({ id, verdict: inherited })));
  }

  /** A shorter path to a page is also a shorter path to the pages that it links to, and so on, breadth first. */
  private async lowerDepths(first: { id: number; depth: number; referrerId: number | null }[]): Promise<void> {
    for (let steps = first; steps.length > 0;) {
      const rows = asTable(steps.toSorted(byId), {
        id: ['integer', (step) => step.id],
        depth: ['integer', (step) => step.depth],
        referrer_id: ['integer', (step) => step.referrerId],
      });
      const moved = await this.sql.all<{ id: number; key: string; state: string; queued: number }>(
        `UPDATE urls u SET rank = iif(rank = ${FRONT_RANK}, rank, rank - u.depth + given.depth), depth = given.depth, referrer_id = given.referrer_id
         FROM ${rows.sql} WHERE u.id = given.id AND u.depth > given.depth 
         RETURNING u.id, key, state, ${QUEUE_STATE} = 'queued' AS queued`,
        ...rows.values,
      );
      for (const { key, queued } of moved) if (queued) this.hostsWithNewWork.add(hostnameOf(key));
      const fetched = moved.filter(({ state }) => state !== 'skipped');
      if (fetched.length === 0) return;
      steps = await this.sql.all(
        `SELECT DISTINCT ON (t.id) t.id, f.depth + 1 AS depth, f.id AS "referrerId"
         FROM urls f JOIN links ON from_id = f.id JOIN urls t ON t.id = to_id
         WHERE f.id = ANY (?) AND NOT nofollow AND t.depth > f.depth + 1 ORDER BY t.id, f.depth, f.id`,
        idsOf(fetched),
      );
    }
  }
}
