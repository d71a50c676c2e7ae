import { LRUCache } from 'lru-cache';
import { FRONT_RANK, type Discovery, type UrlUpdate } from '../../../model/batch.ts';
import {
  endsRevisit,
  isLogged,
  keepsResult,
  leavesIndex,
  releaseUpdates,
  verdictForCopies,
  verdictWithoutOriginal,
  type HeldUrl,
} from '../../../model/effects.ts';
import type { Verdict } from '../../../model/records.ts';
import { hostnameOf } from '../../../url/canonical.ts';
import { hasResult, QUEUE_STATE, toJson } from '../../sql/fragments.ts';
import { HELD_GROUP, type CopyRow } from '../../sql/statements.ts';
import type { Connection } from '../connection.ts';
import type { IndexWriter } from '../search/writer.ts';
import type { VisitedSet } from './visited-set.ts';

const MAX_CACHED_PATTERNS = 20_000;

/** The fields of an update that set a column and nothing else. */
const PLAIN_COLUMNS = {
  href: 'href',
  role: 'role',
  rank: 'rank',
  attempts: 'attempts',
  notBefore: 'not_before',
  lineage: 'lineage',
} as const;

const setState = (...more: string[]): string =>
  `UPDATE urls SET ${['state = ?, reason = ?, evidence = ?, hold_group = ?, detection_id = ?', ...more].join(', ')} WHERE id = ?`;
const SET_STATE = setState();
const SET_STATE_AND_END_REVISIT = setState('revisit = NULL, revisit_reason = NULL, revisit_evidence = NULL');
const SET_REVISIT = `UPDATE urls SET revisit = ?, revisit_reason = ?, revisit_evidence = ?, hold_group = ?, detection_id = ?
  WHERE id = ? AND ${hasResult('urls')}`;

type PatternIds = { hostId: number; patternId: number };

/** Every change to a single row of `urls`, with the log entry and the cache update that go with it. */
export class UrlWriter {
  /** Hosts whose queue has grown. Each commit takes the set and starts a new one. */
  hostsWithNewWork = new Set<string>();
  private readonly patternIds = new LRUCache<string, PatternIds>({ max: MAX_CACHED_PATTERNS });

  constructor(
    private readonly db: Connection,
    private readonly visited: VisitedSet,
    private readonly index: IndexWriter,
  ) {}

  discover(discoveries: Discovery[]): void {
    const newUrlsByPattern = new Map<number, number>();
    for (const discovery of discoveries) {
      if (this.visited.get(discovery.key)) continue;
      const ids = this.idsOf(discovery.host, discovery.pattern);
      this.insert(discovery, ids);
      newUrlsByPattern.set(ids.patternId, (newUrlsByPattern.get(ids.patternId) ?? 0) + 1);
    }
    for (const [patternId, urls] of newUrlsByPattern) this.countGrowth(patternId, urls);
  }

  update(update: UrlUpdate): void {
    const { id, verdict, copyOf, blockedBy, shorterPath } = update;
    if (verdict) {
      if (!this.setVerdict(id, verdict, endsRevisit(verdict))) return;
      if (leavesIndex(verdict)) this.unindex(id, verdict, copyOf);
    }
    if (blockedBy !== undefined) this.setBlock(id, blockedBy);
    if (shorterPath) this.lowerDepths({ id, ...shorterPath });
    for (const field of Object.keys(PLAIN_COLUMNS) as (keyof typeof PLAIN_COLUMNS)[]) {
      const value = update[field];
      if (value !== undefined) this.db.run(`UPDATE urls SET ${PLAIN_COLUMNS[field]} = ? WHERE id = ?`, value, id);
    }
  }

  /** Returns what got the verdict: the URL, or its revisit alone. Null if the URL has been erased. */
  setVerdict(id: number, verdict: Verdict, endRevisit = true): 'url' | 'revisit' | null {
    const { state, reason = null, evidence, group = null, detection = null } = verdict;
    const values = [state, reason, toJson(evidence), group, detection, id];
    const isAboutRevisit = keepsResult(verdict) && this.db.run(SET_REVISIT, ...values) > 0;
    if (!isAboutRevisit) {
      if (this.db.run(endRevisit ? SET_STATE_AND_END_REVISIT : SET_STATE, ...values) === 0) return null;
      this.visited.update(id, { state, reason });
    }
    if (state === 'queued') this.noteIfQueued(id);
    if (isLogged(verdict)) this.logDecision(id, verdict);
    return isAboutRevisit ? 'revisit' : 'url';
  }

  release(group: string, limit: number | null): void {
    const held = this.db.all<HeldUrl>(HELD_GROUP, group, Number(limit === null));
    for (const { id, verdict } of releaseUpdates(held, limit)) this.setVerdict(id, verdict);
  }

  requeueCopiesOf(id: number): void {
    for (const copy of this.db.all<CopyRow>('SELECT id, state, revisit FROM urls WHERE copy_of = ?', id)) {
      this.db.run('UPDATE urls SET copy_of = NULL, attempts = 0 WHERE id = ?', copy.id);
      if (copy.state === 'duplicate') this.setVerdict(copy.id, verdictWithoutOriginal(copy.revisit));
    }
  }

  /** The page's own id, or that of its original if it is a copy. */
  originalId(key: string): number | null {
    return this.db.get<{ id: number }>('SELECT coalesce(copy_of, id) AS id FROM urls WHERE key = ?', key)?.id ?? null;
  }

  forgetPatternIds(): void {
    this.patternIds.clear();
  }

  private insert(discovery: Discovery, { hostId, patternId }: PatternIds): void {
    const { key, href, host, role, verdict, blockedBy, depth, rank, hops, referrerId, lineage } = discovery;
    const { state, reason = null, evidence, group = null, detection = null } = verdict;
    const id = this.db.insert(
      `INSERT INTO urls (key, href, host_id, pattern_id, role, state, reason, evidence,
                         hold_group, detection_id, blocked_by, depth, rank, hops, referrer_id, lineage)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ...[key, href === key ? null : href, hostId, patternId, role, state, reason, toJson(evidence)],
      ...[group, detection, blockedBy, depth, rank, hops, referrerId, lineage],
    );
    this.visited.add(key, { id, state, reason, depth });
    if (blockedBy !== null)
      this.logDecision(id, { state: 'blocked', reason: 'blacklisted', evidence: { rule: blockedBy } });
    else if (state === 'queued') this.hostsWithNewWork.add(host);
    else this.logDecision(id, verdict);
  }

  /** The page's copies follow it: to its original if it has one, and otherwise as `verdictForCopies` says. */
  private unindex(id: number, verdict: Verdict, copyOf: string | undefined): void {
    if (!this.db.get('SELECT 1 FROM urls WHERE id = ? AND checksum IS NOT NULL', id)) return;
    this.index.remove(id);
    const originalId = copyOf === undefined ? null : this.originalId(copyOf);
    this.db.run('UPDATE urls SET copy_of = ? WHERE id = ?', originalId, id);
    if (originalId !== null) return void this.db.run('UPDATE urls SET copy_of = ? WHERE copy_of = ?', originalId, id);
    const inherited = verdictForCopies(verdict);
    if (!inherited) return this.requeueCopiesOf(id);
    const copies = this.db.all<{ id: number }>("SELECT id FROM urls WHERE copy_of = ? AND state = 'duplicate'", id);
    for (const copy of copies) this.update({ id: copy.id, verdict: inherited });
  }

  private setBlock(id: number, rule: string | null): void {
    this.db.run('UPDATE urls SET blocked_by = ? WHERE id = ?', rule, id);
    if (rule === null) this.noteIfQueued(id);
  }

  /** A shorter path to a page is also a shorter path to the pages that it links to, and so on, breadth first. */
  private lowerDepths(first: { id: number; depth: number; referrerId: number | null }): void {
    const steps = [first];
    for (const { id, depth, referrerId } of steps) {
      const sql = `UPDATE urls SET rank = iif(rank = ${FRONT_RANK}, rank, rank - depth + ?1), depth = ?1, referrer_id = ?2
                   WHERE id = ?3 AND depth > ?1`;
      if (this.db.run(sql, depth, referrerId, id) === 0) continue;
      this.visited.update(id, { depth });
      this.noteIfQueued(id);
      const deeper = 'SELECT id FROM links JOIN urls ON id = to_id WHERE from_id = ? AND NOT nofollow AND depth > ?';
      for (const next of this.db.all<{ id: number }>(deeper, id, depth + 1))
        steps.push({ id: next.id, depth: depth + 1, referrerId: id });
    }
  }

  private noteIfQueued(id: number): void {
    const row = this.db.get<{ key: string }>(`SELECT key FROM urls WHERE id = ? AND ${QUEUE_STATE} = 'queued'`, id);
    if (row) this.hostsWithNewWork.add(hostnameOf(row.key));
  }

  private logDecision(id: number, verdict: Omit<Verdict, 'state'> & { state: string }): void {
    const sql = "INSERT INTO log (at, kind, code, url_id, reason, facts) VALUES (?, 'decision', ?, ?, ?, ?)";
    this.db.run(sql, Date.now(), verdict.state, id, verdict.reason ?? null, toJson(verdict.evidence));
  }

  /** Inserts the host and the pattern if they are new. */
  private idsOf(host: string, pattern: string): PatternIds {
    const name = `${host} ${pattern}`;
    let ids = this.patternIds.get(name);
    if (!ids) {
      const hostId =
        this.db.get<{ id: number }>('SELECT id FROM hosts WHERE name = ?', host)?.id ??
        this.db.insert('INSERT INTO hosts (name) VALUES (?)', host);
      const patternId =
        this.db.get<{ id: number }>('SELECT id FROM patterns WHERE host_id = ? AND text = ?', hostId, pattern)?.id ??
        this.db.insert('INSERT INTO patterns (host_id, text) VALUES (?, ?)', hostId, pattern);
      this.patternIds.set(name, (ids = { hostId, patternId }));
    }
    return ids;
  }

  /** A pattern counts the URLs found in the current minute and in the one before. */
  private countGrowth(patternId: number, urls: number): void {
    this.db.run(
      `UPDATE patterns SET found_before = CASE minute WHEN ?1 THEN found_before WHEN ?1 - 1 THEN found_now ELSE 0 END,
                           found_now = iif(minute = ?1, found_now, 0) + ?2, minute = ?1 WHERE id = ?3`,
      ...[Math.floor(Date.now() / 60_000), urls, patternId],
    );
  }
}
