import { LRUCache } from 'lru-cache';
import { FRONT_RANK, type Discovery, type UrlUpdate } from '../../model/batch.ts';
import type { Verdict } from '../../model/records.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { toJson } from '../sql/fragments.ts';
import type { Connection } from './connection.ts';
import type { IndexWriter } from './index-writer.ts';
import type { VisitedSet } from './visited-set.ts';

const PLAIN_COLUMNS = {
  href: 'href',
  role: 'role',
  rank: 'rank',
  attempts: 'attempts',
  notBefore: 'not_before',
  lineage: 'lineage',
} as const;

/** Every change to a single row of `urls`, with the log entry and the cache update that go with it. */
export class UrlWriter {
  /** Hosts whose queue has grown, until someone takes them. */
  woken = new Set<string>();
  private readonly places = new LRUCache<string, { hostId: number; patternId: number }>({ max: 20_000 });

  constructor(
    private readonly db: Connection,
    private readonly visited: VisitedSet,
    private readonly index: IndexWriter,
  ) {}

  discover(discoveries: Discovery[]): void {
    const found = new Map<number, number>();
    for (const {
      key,
      href,
      host,
      pattern,
      role,
      verdict,
      blockedBy,
      depth,
      rank,
      hops,
      referrerId,
      lineage,
    } of discoveries) {
      if (this.visited.get(key)) continue;
      const { hostId, patternId } = this.placeOf(host, pattern);
      const { state, reason = null, evidence, group = null, detection = null } = verdict;
      const id = this.db.insert(
        `INSERT INTO urls (key, href, host_id, pattern_id, role, state, reason, evidence, hold_group, detection_id, blocked_by, depth, rank, hops, referrer_id, lineage)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        ...[
          key,
          href === key ? null : href,
          hostId,
          patternId,
          role,
          state,
          reason,
          toJson(evidence),
          group,
          detection,
        ],
        ...[blockedBy, depth, rank, hops, referrerId, lineage],
      );
      this.visited.add(key, { id, state, reason, depth });
      found.set(patternId, (found.get(patternId) ?? 0) + 1);
      if (blockedBy !== null) this.logBlock(id, blockedBy);
      else if (state === 'queued') this.woken.add(host);
      else this.logDecision(id, verdict);
    }
    for (const [patternId, urls] of found) this.countGrowth(patternId, urls);
  }

  update(update: UrlUpdate): void {
    const { id, verdict, copyOf, blockedBy, nearer } = update;
    if (verdict) {
      if (!this.decide(id, verdict)) return;
      if (!['queued', 'held', 'indexed'].includes(verdict.state)) this.unindex(id, copyOf);
    }
    if (blockedBy !== undefined) this.setBlock(id, blockedBy);
    if (nearer) this.bringNearer(id, nearer.depth, nearer.referrerId);
    for (const field of Object.keys(PLAIN_COLUMNS) as (keyof typeof PLAIN_COLUMNS)[]) {
      const value = update[field];
      if (value !== undefined) this.db.run(`UPDATE urls SET ${PLAIN_COLUMNS[field]} = ? WHERE id = ?`, value, id);
    }
  }

  /** Returns false if the URL is no longer there. */
  decide(id: number, verdict: Verdict): boolean {
    const { state, reason = null, evidence, group = null, detection = null } = verdict;
    const waiting = state === 'queued' || state === 'held';
    const changed = this.db.run(
      'UPDATE urls SET state = ?, reason = ?, evidence = ?, hold_group = ?, detection_id = ?, earlier = iif(?, earlier, NULL) WHERE id = ?',
      ...[state, reason, toJson(evidence), group, detection, Number(waiting), id],
    );
    if (changed === 0) return false;
    this.visited.update(id, { state, reason });
    if (state === 'queued') this.wakeHostOf(id);
    if (state !== 'queued' || reason !== null) this.logDecision(id, verdict);
    return true;
  }

  release(group: string, limit: number | null): void {
    const held = this.db.all<{ id: number }>(
      'SELECT id FROM urls WHERE hold_group = ? AND (? OR blocked_by IS NULL) ORDER BY id',
      group,
      Number(limit === null),
    );
    const count = Math.min(limit ?? held.length, held.length);
    for (let i = 0; i < count; i++) {
      const row = held[Math.floor(((i + 0.5) * held.length) / count)];
      if (row) this.decide(row.id, { state: 'queued' });
    }
  }

  /** The original has changed or left the index, so one of its copies may have to take its place. */
  requeueCopiesOf(id: number): void {
    for (const copy of this.db.all<{ id: number; state: string }>('SELECT id, state FROM urls WHERE copy_of = ?', id)) {
      this.db.run('UPDATE urls SET copy_of = NULL, earlier = NULL, attempts = 0 WHERE id = ?', copy.id);
      if (copy.state === 'duplicate') this.decide(copy.id, { state: 'queued' });
    }
  }

  /** The id of the page that stands in the index for this one. */
  originalId(key: string): number | null {
    return this.db.get<{ id: number }>('SELECT coalesce(copy_of, id) AS id FROM urls WHERE key = ?', key)?.id ?? null;
  }

  forgetPlaces(): void {
    this.places.clear();
  }

  private unindex(id: number, copyOf: string | undefined): void {
    if (!this.db.get('SELECT 1 FROM urls WHERE id = ? AND checksum IS NOT NULL', id)) return;
    this.index.remove(id);
    const originalId = copyOf === undefined ? null : this.originalId(copyOf);
    this.db.run('UPDATE urls SET copy_of = ? WHERE id = ?', originalId, id);
    if (originalId !== null) this.db.run('UPDATE urls SET copy_of = ? WHERE copy_of = ?', originalId, id);
    else this.takeCopiesAlong(id);
  }

  /** Copies of an error page are error pages. Those of any other page need a new original. */
  private takeCopiesAlong(id: number): void {
    if (!this.db.get("SELECT 1 FROM urls WHERE id = ? AND reason = 'soft-404'", id)) return this.requeueCopiesOf(id);
    for (const copy of this.db.all<{ id: number }>(
      "SELECT id FROM urls WHERE copy_of = ? AND state = 'duplicate'",
      id,
    )) {
      this.update({ id: copy.id, verdict: { state: 'fetched', reason: 'soft-404' } });
    }
  }

  private setBlock(id: number, rule: string | null): void {
    if (this.db.run('UPDATE urls SET blocked_by = ? WHERE id = ?', rule, id) > 0 && rule === null) this.wakeHostOf(id);
  }

  private bringNearer(startId: number, startDepth: number, startReferrer: number | null): void {
    const steps = [{ id: startId, depth: startDepth, referrerId: startReferrer }];
    for (const { id, depth, referrerId } of steps) {
      const sql = `UPDATE urls SET rank = iif(rank = ${FRONT_RANK}, rank, rank - depth + ?1), depth = ?1, referrer_id = ?2 WHERE id = ?3 AND depth > ?1`;
      if (this.db.run(sql, depth, referrerId, id) === 0) continue;
      this.visited.update(id, { depth });
      this.wakeHostOf(id);
      const beyond = this.db.all<{ id: number }>(
        'SELECT id FROM links JOIN urls ON id = to_id WHERE from_id = ? AND NOT nofollow AND depth > ?',
        id,
        depth + 1,
      );
      for (const next of beyond) steps.push({ id: next.id, depth: depth + 1, referrerId: id });
    }
  }

  private wakeHostOf(id: number): void {
    const row = this.db.get<{ key: string }>("SELECT key FROM urls WHERE id = ? AND state = 'queued'", id);
    if (row) this.woken.add(hostnameOf(row.key));
  }

  private logDecision(
    id: number,
    { state, reason = null, evidence }: Omit<Verdict, 'state'> & { state: string },
  ): void {
    const sql = "INSERT INTO log (at, kind, code, url_id, reason, facts) VALUES (?, 'decision', ?, ?, ?, ?)";
    this.db.run(sql, Date.now(), state, id, reason, toJson(evidence));
  }

  private logBlock(id: number, rule: string): void {
    this.logDecision(id, { state: 'blocked', reason: 'blacklisted', evidence: { rule } });
  }

  private placeOf(host: string, pattern: string): { hostId: number; patternId: number } {
    const name = `${host} ${pattern}`;
    let place = this.places.get(name);
    if (!place) {
      const hostId =
        this.db.get<{ id: number }>('SELECT id FROM hosts WHERE name = ?', host)?.id ??
        this.db.insert('INSERT INTO hosts (name) VALUES (?)', host);
      const patternId =
        this.db.get<{ id: number }>('SELECT id FROM patterns WHERE host_id = ? AND text = ?', hostId, pattern)?.id ??
        this.db.insert('INSERT INTO patterns (host_id, text) VALUES (?, ?)', hostId, pattern);
      this.places.set(name, (place = { hostId, patternId }));
    }
    return place;
  }

  private countGrowth(patternId: number, urls: number): void {
    this.db.run(
      `UPDATE patterns SET found_before = CASE minute WHEN ?1 THEN found_before WHEN ?1 - 1 THEN found_now ELSE 0 END,
                           found_now = iif(minute = ?1, found_now, 0) + ?2, minute = ?1 WHERE id = ?3`,
      ...[Math.floor(Date.now() / 60_000), urls, patternId],
    );
  }
}
