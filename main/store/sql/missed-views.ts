// The marks are read from the evidence that visits store anyway. No index serves them, so a crawl pays nothing for them.
import type { Facts } from '../../../shared/codes/phrases.ts';
import type { Mark, MarkedUrl, MissedViews } from '../../report/missed-storage.ts';
import { fromJson } from './fragments.ts';
import type { Queries } from './queries.ts';

/** Evidence is JSON without spaces, in which a quote inside a text is escaped. */
export const hasEvidence = (name: string, row = 'u'): string => `instr(${row}.evidence, '"${name}":') > 0`;

const IS_PAGE = "u.state IN ('indexed', 'duplicate', 'fetched')";
/** Its first condition lets the partial index `urls_by_state` pass over the queue, which may be nine URLs in ten. */
const IS_CURRENT = `u.state <> 'queued' AND u.blocked_by IS NULL
  AND coalesce(u.revisit, u.state) NOT IN ('queued', 'fetching')`;

/** A login page that redirects lead to is not itself a missed page. The URLs that lead to it are. */
const LOGIN = `(u.role = 'root' AND u.reason = 'robots-forbidden' AND instr(u.evidence, '"status":401') > 0)
  OR u.revisit_reason = 'login-required' OR (${hasEvidence('login')} AND (u.hops = 0 OR u.state = 'redirected'))
  OR (u.target_id IS NOT NULL AND EXISTS (
    SELECT 1 FROM urls t WHERE t.id = u.target_id AND t.state <> 'redirected' AND ${hasEvidence('login', 't')}))`;

/** One nofollow link is ordinary. A root that lets none of its own site's pages be followed is not. */
const NOFOLLOW_ROOT = `u.reason = 'nofollow' AND u.referrer_id IN (
  SELECT r.id FROM urls r WHERE r.role = 'root' AND NOT EXISTS (
    SELECT 1 FROM links l JOIN urls t ON t.id = l.to_id
    WHERE l.from_id = r.id AND NOT l.nofollow AND t.host_id = r.host_id AND t.role IN ('page', 'listed')))`;

const MARKS: Record<Mark, string> = {
  login: `u.role NOT IN ('sitemap', 'feed') AND (${LOGIN})`,
  'nofollow-root': NOFOLLOW_ROOT,
  'script-links': `${hasEvidence('scriptLinks')} AND NOT ${hasEvidence('clicksWithheld')}`,
  'script-shell': `${IS_PAGE} AND ${hasEvidence('needsScript')} AND u.target_id IS NULL AND NOT ${hasEvidence('login')}`,
  'loads-content': `${hasEvidence('loadsContent')} AND NOT ${hasEvidence('needsScript')}`,
  'post-wanted': hasEvidence('wantsPost'),
  'clicks-withheld': hasEvidence('clicksWithheld'),
  'too-large': "u.reason = 'too-large' AND u.role NOT IN ('sitemap', 'feed')",
  damaged: "u.reason = 'unreadable' AND u.role NOT IN ('sitemap', 'feed')",
  unreadable: "u.reason IN ('encrypted', 'unsupported-format', 'too-large-unpacked')",
  saved: "u.reason IN ('saved', 'stylesheet')",
  noindex: "u.reason = 'noindex' AND u.role <> 'asset'",
};

/** Most URLs have none of these, and are passed over at once. */
const MAY_BE_MARKED = `(u.evidence IS NOT NULL OR u.reason IS NOT NULL OR u.revisit IS NOT NULL OR u.target_id IS NOT NULL)
  AND coalesce(u.reason, '') <> 'out-of-scope'`;

type StoredMarkedUrl = Omit<MarkedUrl, 'evidence' | 'leadsOn' | 'lost'> &
  Record<'evidence' | 'revisitReason', string | null> & { target: number | null };

export function missedViews(db: Queries): MissedViews {
  return {
    async countMarks() {
      const sums = Object.entries(MARKS).map(([mark, is]) => `count(CASE WHEN ${is} THEN 1 END) AS "${mark}"`);
      const sql = `SELECT ${sums.join(', ')} FROM urls u WHERE ${MAY_BE_MARKED} AND ${IS_CURRENT}`;
      return (await db.get<Record<Mark, number>>(sql)) as Record<Mark, number>;
    },

    async assetsOf(key) {
      return db.all(
        `SELECT t.key, coalesce(t.href, t.key) AS href FROM urls u JOIN links l ON l.from_id = u.id JOIN urls t ON t.id = l.to_id
         WHERE u.key = ? AND t.role = 'asset' ORDER BY t.id`,
        key,
      );
    },

    async marked(mark, after, limit) {
      const rows = await db.all<StoredMarkedUrl>(
        `SELECT u.id, u.key, coalesce(u.href, u.key) AS href, u.role, u.status, u.evidence, u.target_id AS target,
           u.referrer_id AS "referrerId", u.revisit_reason AS "revisitReason",
           coalesce((SELECT text FROM links WHERE from_id = u.referrer_id AND to_id = u.id), '') AS "linkText"
         FROM urls u WHERE u.id > ? AND ${MAY_BE_MARKED} AND ${IS_CURRENT} AND (${MARKS[mark]}) ORDER BY u.id LIMIT ?`,
        ...[after, limit],
      );
      return rows.map(({ evidence, target, revisitReason, ...row }) => ({
        ...row,
        evidence: fromJson<Facts>(evidence) ?? {},
        leadsOn: target !== null,
        lost: revisitReason === 'login-required',
      }));
    },
  };
}
