// Part of the step to format 2 in both schemas. Once it is released its text never changes, so it imports nothing.

const CAPTURED = "('indexed', 'fetched', 'duplicate', 'redirected')";

/** Moves the row's own state to its revisit. What a 401 or 403 on robots.txt had skipped waits again. */
const STATE_TO_REVISIT = `
  revisit = iif(urls.state = 'fetching' OR urls.reason = 'robots-forbidden', 'queued', urls.state),
  revisit_reason = urls.reason, revisit_evidence = urls.evidence`;

/**
 * Format 1 had one state for both what was stored and what was planned. A URL in the queue for a revisit kept its
 * verdict in `earlier`. If the revisit was then skipped, that verdict and the index entry were lost, though the capture
 * was not: the log still has the verdict, and `upgradePending` has the index made whole again.
 */
export const RESTORE_CAPTURES = `
  UPDATE urls SET ${STATE_TO_REVISIT}, state = earlier ->> 'state', reason = earlier ->> 'reason', evidence = earlier ->> 'evidence'
  WHERE earlier IS NOT NULL;

  -- A Disallow rule takes a page out of use. So does having no body to index it from, as under noarchive.
  CREATE TABLE lost_verdicts AS
    SELECT u.id, l.code AS state, l.reason, l.facts AS evidence, u.state = 'skipped' AS was_skipped
    FROM (SELECT url_id, max(id) AS id FROM log WHERE kind = 'decision' AND (code IN ${CAPTURED} OR code = 'failed')
            AND url_id IN (SELECT id FROM urls WHERE fetch_id IS NOT NULL AND state IN ('queued', 'fetching', 'held', 'skipped'))
          GROUP BY url_id) latest
    JOIN log l ON l.id = latest.id JOIN urls u ON u.id = latest.url_id JOIN fetches f ON f.id = u.fetch_id
    WHERE l.code IN ${CAPTURED} AND coalesce(u.reason, '') <> 'robots-disallowed'
      AND (l.code <> 'indexed' OR f.body_id IS NOT NULL);

  -- These were queued on purpose, to be decided anew.
  DELETE FROM lost_verdicts WHERE reason = 'ban-notice'
    OR (NOT was_skipped AND reason IN ('noindex', 'soft-404', 'checked', 'near-copy', 'canonical-copy'));

  UPDATE urls SET ${STATE_TO_REVISIT}, state = lost.state, reason = lost.reason, evidence = lost.evidence
  FROM lost_verdicts lost WHERE lost.id = urls.id AND lost.state <> 'duplicate';

  -- A copy comes back only with its original.
  UPDATE urls SET ${STATE_TO_REVISIT}, state = lost.state, reason = lost.reason, evidence = lost.evidence, copy_of = lost.original
  FROM (SELECT v.*, CASE v.reason
          WHEN 'exact-copy' THEN (SELECT min(o.id) FROM urls o WHERE o.checksum = c.checksum AND o.state = 'indexed')
          ELSE (SELECT o.id FROM urls o WHERE o.key = v.evidence ->> 'of' AND o.state = 'indexed') END AS original
        FROM lost_verdicts v JOIN urls c ON c.id = v.id WHERE v.state = 'duplicate') lost
  WHERE lost.id = urls.id AND lost.original IS NOT NULL;

  DROP TABLE lost_verdicts;

  -- A revisit that met a 500 had left its status on the page.
  UPDATE urls SET status = (SELECT status FROM fetches WHERE id = urls.fetch_id)
  WHERE state IN ${CAPTURED} AND status >= 400 AND fetch_id IS NOT NULL;

  INSERT INTO notes SELECT 'upgradePending', 'true' WHERE EXISTS (SELECT 1 FROM urls);`;

/** What a fetch says of the page. A 304 says nothing new, and an error that passes says nothing. */
const IS_ANSWER = 'status NOT IN (304, 429) AND status < 500';

/**
 * Format 1 kept every version, but only the latest recrawl's findings. The log says when each recrawl began, so each
 * URL's last answer in it is paired with its last answer before it. They are compared once the crawl is open.
 */
export const RESTORE_HISTORY = `
  INSERT INTO recrawls (id, started_at)
    SELECT row_number() OVER (ORDER BY id), at FROM log WHERE kind <> 'decision' AND code = 'recrawl';

  INSERT INTO changes (recrawl, url_id, at, after_fetch, before_fetch, before_status, seen, became)
    SELECT recrawl, url_id, at, id, iif(before_status < 400, before_fetch, NULL), before_status,
           CASE WHEN status >= 400 THEN 'gone' WHEN before_status < 400 THEN 'changed' ELSE 'new' END, 'fetched'
    FROM (SELECT f.id, f.url_id, f.at, f.status, f.body_id, f.dom_id, visited.recrawl, lag(f.id) OVER earlier AS before_fetch,
                 lag(f.status) OVER earlier AS before_status, lag(coalesce(f.dom_id, f.body_id)) OVER earlier AS before_body
          FROM (SELECT max(id) AS id, recrawl
                FROM (SELECT id, url_id, (SELECT max(r.id) FROM recrawls r WHERE r.started_at <= at) AS recrawl
                      FROM fetches WHERE ${IS_ANSWER} AND EXISTS (SELECT 1 FROM recrawls)) answers
                GROUP BY url_id, recrawl) visited
          JOIN fetches f ON f.id = visited.id WINDOW earlier AS (PARTITION BY f.url_id ORDER BY f.id)) paired
    WHERE recrawl IS NOT NULL AND (status < 400 OR before_status < 400)
      AND (before_status IS NULL OR status <> before_status OR status >= 300
           OR coalesce(dom_id, body_id, 0) <> coalesce(before_body, 0))
    ORDER BY id;`;
