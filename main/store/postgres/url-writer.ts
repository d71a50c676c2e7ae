import { FRONT_RANK, type Discovery, type UrlUpdate } from '../../model/batch.ts';
import type { Verdict } from '../../model/records.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { toJson } from '../sql/fragments.ts';
import type { Sql } from './database.ts';
import { given } from './dialect.ts';
import { insertDiscoveries, secondMeeting } from './discoveries.ts';
import { knownUrls } from './lookups.ts';
import { PatternCounts } from './pattern-counts.ts';
import { removeEntries } from './search/entries.ts';

/** Splits a list wherever an id comes again, since one statement changes a row only once. */
export function inRounds<Row extends { id: number }>(rows: Row[]): Row[][] {
  const rounds: Row[][] = [];
  const turns = new Map<number, number>();
  for (const row of rows) {
    const turn = turns.get(row.id) ?? 0;
    turns.set(row.id, turn + 1);
    (rounds[turn] ??= []).push(row);
  }
  return rounds;
}

export function verdictColumns<Row extends { verdict?: Verdict }>(): Parameters<typeof given<Row>>[1] {
  return {
    state: ['text', ({ verdict }) => verdict?.state],
    reason: ['text', ({ verdict }) => verdict?.reason],
    evidence: ['text', ({ verdict }) => toJson(verdict?.evidence)],
    hold_group: ['text', ({ verdict }) => verdict?.group],
    detection_id: ['text', ({ verdict }) => verdict?.detection],
  };
}

/** Gives `u` the verdict of `given`, where that has one. */
export const SET_VERDICT = `
  ${Object.keys(verdictColumns())
    .map((column) => `${column} = iif(given.state IS NULL, u.${column}, given.${column})`)
    .join(', ')},
  earlier = iif(given.state NOT IN ('queued', 'held'), NULL, u.earlier)`;

/** Logs the verdicts among `changed`, at the time of the next placeholder. */
export const LOG_VERDICTS = `
  INSERT INTO log (at, kind, code, url_id, reason, facts) SELECT ?, 'decision', state, id, reason, evidence FROM changed
  WHERE state <> 'queued' OR reason IS NOT NULL`;

const queued = (ids: number[]): UrlUpdate[] => ids.map((id) => ({ id, verdict: { state: 'queued' } }));
const idsOf = (rows: { id: number }[]): number[] => rows.map(({ id }) => id);

/** The changes to rows of `urls` within one transaction, a statement for many rows wherever the rows are many. */
export class UrlWriter {
  /** Hosts whose queue has grown. */
  readonly woken = new Set<string>();
  readonly patterns = new PatternCounts();

  constructor(readonly sql: Sql) {}

  async discover(discoveries: Discovery[]): Promise<void> {
    if (discoveries.length === 0) return;
    const late = new Map(discoveries.map((discovery) => [discovery.key, discovery]));
    for (const { key, patternId, queued } of await insertDiscoveries(this.sql, discoveries)) {
      late.delete(key);
      this.patterns.of(patternId).found++;
      if (queued) this.woken.add(hostnameOf(key));
    }
    const known = await knownUrls(this.sql, late.keys());
    await this.update(
      [...late.values()].flatMap((found) =>
        [known.get(found.key) ?? []].flat().flatMap((url) => secondMeeting(found, url)),
      ),
    );
  }

  async update(updates: UrlUpdate[]): Promise<void> {
    for (const round of inRounds(updates)) {
      await this.setFields(round.filter(({ id, nearer, ...rest }) => Object.keys(rest).length > 0));
      await this.bringNearer(round.flatMap(({ id, nearer }) => (nearer ? [{ id, ...nearer }] : [])));
    }
  }

  async release(group: string, limit: number | null): Promise<void> {
    const held = await this.sql.all<{ id: number }>(
      'SELECT id FROM urls WHERE hold_group = ? AND (? OR blocked_by IS NULL) ORDER BY id',
      ...[group, limit === null],
    );
    const count = Math.min(limit ?? held.length, held.length);
    const spread = Array.from({ length: count }, (_, i) => held[Math.floor(((i + 0.5) * held.length) / count)] ?? []);
    await this.update(queued(idsOf(spread.flat())).map((update) => ({ ...update, was: 'held' })));
  }

  /** The originals have changed or left the index, so one of the copies of each may have to take its place. */
  async requeueCopiesOf(ids: number[]): Promise<void> {
    if (ids.length === 0) return;
    const copies = await this.sql.all<{ id: number; state: string }>(
      'UPDATE urls SET copy_of = NULL, earlier = NULL, attempts = 0 WHERE copy_of = ANY (?) RETURNING id, state',
      ids,
    );
    await this.update(queued(idsOf(copies.filter(({ state }) => state === 'duplicate'))));
  }

  private async setFields(updates: UrlUpdate[]): Promise<void> {
    if (updates.length === 0) return;
    const plain: Parameters<typeof given<UrlUpdate>>[1] = {
      href: ['text', ({ href }) => href],
      role: ['text', ({ role }) => role],
      rank: ['integer', ({ rank }) => rank],
      attempts: ['integer', ({ attempts }) => attempts],
      not_before: ['bigint', ({ notBefore }) => notBefore && Math.ceil(notBefore)],
    };
    // A block holds whatever has become of the URL meanwhile.
    const apart = updates.filter(({ was, blockedBy }) => was !== undefined && blockedBy !== undefined);
    await this.setFields(apart.map(({ id, blockedBy }) => ({ id, blockedBy })));
    const rows = given(
      updates.toSorted((a, b) => a.id - b.id),
      {
        id: ['integer', ({ id }) => id],
        was: ['text', ({ was }) => was],
        ...verdictColumns(),
        ...plain,
        blocking: ['boolean', ({ blockedBy }) => blockedBy !== undefined],
        blocked_by: ['text', ({ blockedBy }) => blockedBy],
        tracing: ['boolean', ({ lineage }) => lineage !== undefined],
        lineage: ['text', ({ lineage }) => lineage],
      },
    );
    const changed = await this.sql.all<{ id: number; key: string; wakes: number; unindexed: number }>(
      `WITH changed AS (
         UPDATE urls u SET ${SET_VERDICT}, ${Object.keys(plain)
           .map((column) => `${column} = coalesce(given.${column}, u.${column})`)
           .join(', ')},
           blocked_by = iif(blocking, given.blocked_by, u.blocked_by), lineage = iif(tracing, given.lineage, u.lineage)
         FROM ${rows.sql} WHERE u.id = given.id AND u.state = coalesce(was, u.state)
         RETURNING u.id, key, given.state, given.reason, given.evidence,
           u.state = 'queued' AND (given.state IS NOT NULL OR blocking AND given.blocked_by IS NULL) AS wakes,
           given.state NOT IN ('queued', 'held', 'indexed') AND checksum IS NOT NULL AS unindexed),
       logged AS (${LOG_VERDICTS})
       SELECT id, key, wakes, unindexed FROM changed WHERE wakes OR unindexed`,
      ...[...rows.values, Date.now()],
    );
    for (const { key, wakes } of changed) if (wakes) this.woken.add(hostnameOf(key));
    const unindexed = new Set(idsOf(changed.filter((row) => row.unindexed)));
    await removeEntries(this.sql, [...unindexed]);
    for (const update of updates) if (unindexed.has(update.id)) await this.passOnCopies(update);
  }

  /** The copies of a page that has left the index follow it: to its original, into being error pages, or back into the queue. */
  private async passOnCopies({ id, copyOf, verdict }: UrlUpdate): Promise<void> {
    const { sql } = this;
    const page = await sql.get<{ original: number | null }>(
      'UPDATE urls SET copy_of = (SELECT coalesce(copy_of, id) FROM urls WHERE key = ?) WHERE id = ? RETURNING copy_of AS original',
      ...[copyOf ?? null, id],
    );
    if (page?.original) return void (await sql.run('UPDATE urls SET copy_of = ? WHERE copy_of = ?', page.original, id));
    if (verdict?.reason !== 'soft-404') return this.requeueCopiesOf([id]);
    const copies = await sql.all<{ id: number }>("SELECT id FROM urls WHERE copy_of = ? AND state = 'duplicate'", id);
    await this.update(copies.map(({ id }) => ({ id, verdict: { state: 'fetched', reason: 'soft-404' } })));
  }

  private async bringNearer(first: { id: number; depth: number; referrerId: number | null }[]): Promise<void> {
    for (let steps = first; steps.length > 0;) {
      const rows = given(
        steps.toSorted((a, b) => a.id - b.id),
        {
          id: ['integer', (step) => step.id],
          depth: ['integer', (step) => step.depth],
          referrer_id: ['integer', (step) => step.referrerId],
        },
      );
      const moved = await this.sql.all<{ id: number; key: string; state: string }>(
        `UPDATE urls u SET rank = iif(rank = ${FRONT_RANK}, rank, rank - u.depth + given.depth), depth = given.depth, referrer_id = given.referrer_id
         FROM ${rows.sql} WHERE u.id = given.id AND u.depth > given.depth RETURNING u.id, key, state`,
        ...rows.values,
      );
      for (const { key, state } of moved) if (state === 'queued') this.woken.add(hostnameOf(key));
      const fetched = moved.filter(({ state }) => state !== 'skipped');
      if (fetched.length === 0) return;
      steps = await this.sql.all(
        `SELECT DISTINCT ON (t.id) t.id, f.depth + 1 AS depth, f.id AS referrerId
         FROM urls f JOIN links ON from_id = f.id JOIN urls t ON t.id = to_id
         WHERE f.id = ANY (?) AND NOT nofollow AND t.depth > f.depth + 1 ORDER BY t.id, f.depth, f.id`,
        idsOf(fetched),
      );
    }
  }
}
