// Crawls made by a release must open for ever, so the text of a released step never changes, not even a comment in it.
// That is why it takes no constant from the rest of the code: a step spells out the values that it was released with.
import { RESTORE_CAPTURES, RESTORE_HISTORY } from '../sql/format-2.ts';

/** Marks a file as ours: "CrDk". */
export const APPLICATION_ID = 0x4372446b;

const shownState = (row: 'new' | 'old'): string => `iif(${row}.blocked_by IS NULL, ${row}.state, 'blocked')`;

/** Counts a URL for the crawl, its host, its pattern and its depth: kinds 0 to 3 of `Tally` in ../sql/tallies.ts. */
function tally(row: 'new' | 'old', step: 1 | -1): string {
  const owners = ['0', `${row}.host_id`, `${row}.pattern_id`, `${row}.depth`];
  const values = owners.map((owner, kind) => `(${kind}, ${owner}, ${shownState(row)}, ${step})`);
  return `INSERT INTO tallies VALUES ${values.join(', ')} ON CONFLICT DO UPDATE SET n = n + excluded.n;`;
}

/** Counts a URL's revisit for the crawl, its host and its pattern, unless the URL is blocked. */
function tallyRevisit(row: 'new' | 'old', step: 1 | -1): string {
  return `INSERT INTO tallies SELECT column1, column2, 'revisit-' || ${row}.revisit, ${step}
    FROM (VALUES (0, 0), (1, ${row}.host_id), (2, ${row}.pattern_id)) WHERE ${row}.revisit IS NOT NULL AND ${row}.blocked_by IS NULL
    ON CONFLICT DO UPDATE SET n = n + excluded.n;`;
}

/** Step N takes a database from format N to N + 1. The search tables have their own version: see search/tables.ts. */
export const migrations: readonly string[] = [
  `
  CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

  CREATE TABLE hosts (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, parking TEXT);
  CREATE INDEX parked_hosts ON hosts (name) WHERE parking IS NOT NULL;

  CREATE TABLE patterns (
    id INTEGER PRIMARY KEY,
    host_id INTEGER NOT NULL,
    text TEXT NOT NULL,
    observed INTEGER NOT NULL DEFAULT 0,
    paid INTEGER NOT NULL DEFAULT 0,
    minute INTEGER NOT NULL DEFAULT 0,      -- of the latest find, since 1970
    found_now INTEGER NOT NULL DEFAULT 0,   -- in that minute
    found_before INTEGER NOT NULL DEFAULT 0,
    UNIQUE (host_id, text)
  );

  CREATE TABLE urls (
    id INTEGER PRIMARY KEY AUTOINCREMENT,   -- never reused, so nothing can point at the heir of an erased row
    key TEXT NOT NULL UNIQUE,               -- canonical form
    href TEXT,                              -- as the site wrote it, where that differs
    host_id INTEGER NOT NULL,
    pattern_id INTEGER NOT NULL,
    role TEXT NOT NULL,                     -- root, page, listed (in a sitemap), sitemap or asset
    state TEXT NOT NULL,
    reason TEXT,
    evidence TEXT,
    blocked_by TEXT,                        -- the rule
    depth INTEGER NOT NULL,
    referrer_id INTEGER,
    rank INTEGER NOT NULL,                  -- place in its host's queue: depth plus penalty, or -1 for the front
    hops INTEGER NOT NULL DEFAULT 0,        -- redirects in a row that led here
    attempts INTEGER NOT NULL DEFAULT 0,
    not_before INTEGER NOT NULL DEFAULT 0,  -- -1: put off until its host is tried again
    lineage TEXT,                           -- the detectors' note on the way here
    hold_group TEXT,
    detection_id TEXT,
    earlier TEXT,                           -- while queued for a revisit: the verdict that it had
    change TEXT,                            -- what the latest recrawl found
    status INTEGER,
    title TEXT,
    fetched_at INTEGER,
    fetch_id INTEGER,                       -- the fetch that brought the current version
    checksum TEXT,
    gist TEXT,                              -- a digest that clocks and counters do not change
    similarity TEXT,
    canonical TEXT,                         -- what rel=canonical names
    copy_of INTEGER,
    target_id INTEGER                       -- of a redirect or refresh
  );
  CREATE INDEX frontier ON urls (host_id, rank, id) WHERE state = 'queued' AND blocked_by IS NULL AND not_before >= 0;
  CREATE INDEX urls_put_off ON urls (host_id) WHERE not_before <> 0;
  CREATE INDEX roots ON urls (id) WHERE role = 'root';
  CREATE INDEX urls_by_state ON urls (state) WHERE state <> 'queued';
  CREATE INDEX urls_by_pattern ON urls (pattern_id);
  CREATE INDEX urls_by_checksum ON urls (checksum) WHERE checksum IS NOT NULL;
  CREATE INDEX urls_by_canonical ON urls (canonical) WHERE canonical IS NOT NULL;
  CREATE INDEX urls_by_original ON urls (copy_of) WHERE copy_of IS NOT NULL;
  CREATE INDEX urls_by_rule ON urls (blocked_by) WHERE blocked_by IS NOT NULL;
  CREATE INDEX urls_by_hold ON urls (hold_group) WHERE hold_group IS NOT NULL;
  CREATE INDEX urls_by_detection ON urls (detection_id) WHERE detection_id IS NOT NULL;
  CREATE INDEX urls_with_reason ON urls (id, reason) WHERE reason <> 'out-of-scope';
  CREATE INDEX urls_changed ON urls (id) WHERE change <> 'unchanged';
  CREATE INDEX urls_by_title ON urls (title) WHERE state = 'indexed' AND blocked_by IS NULL;

  -- The links of each page's current version.
  CREATE TABLE links (
    from_id INTEGER NOT NULL,
    to_id INTEGER NOT NULL,
    text TEXT NOT NULL,
    nofollow INTEGER NOT NULL,
    chrome INTEGER NOT NULL,
    PRIMARY KEY (from_id, to_id)
  ) WITHOUT ROWID;
  CREATE INDEX links_in ON links (to_id);

  -- Under raw deflate: whole in "packed", or, for a large download, as the parts of "file".
  CREATE TABLE bodies (id INTEGER PRIMARY KEY, checksum TEXT NOT NULL UNIQUE, file TEXT, packed BLOB);
  CREATE INDEX bodies_by_file ON bodies (file) WHERE file IS NOT NULL;
  CREATE TABLE file_parts (file TEXT NOT NULL, position INTEGER NOT NULL, packed BLOB NOT NULL, PRIMARY KEY (file, position));

  CREATE TABLE fetches (
    id INTEGER PRIMARY KEY,
    url_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    ms INTEGER NOT NULL,
    status INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    request_headers TEXT NOT NULL,          -- JSON pairs
    response_headers TEXT NOT NULL,
    body_id INTEGER,                        -- null for noarchive, and where no body was downloaded
    dom_id INTEGER                          -- the body that rendering made of it
  );
  CREATE INDEX fetches_by_url ON fetches (url_id);
  CREATE INDEX slow_or_large ON fetches (url_id) WHERE (ms >= 1000 OR bytes >= 1048576);

  CREATE TABLE robots (
    origin TEXT PRIMARY KEY,
    host TEXT NOT NULL,
    status INTEGER NOT NULL,
    body BLOB NOT NULL,
    fetched_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
  );

  CREATE INDEX robots_by_host ON robots (host);

  CREATE TABLE detections (id TEXT PRIMARY KEY, detected_at INTEGER NOT NULL, detection TEXT NOT NULL);
  CREATE TABLE detector_state (name TEXT PRIMARY KEY, state BLOB NOT NULL);

  CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    code TEXT NOT NULL,
    url_id INTEGER,
    reason TEXT,
    facts TEXT
  );
  CREATE INDEX log_by_kind ON log (kind) WHERE kind <> 'decision';

  CREATE TABLE samples (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    seconds REAL NOT NULL,
    "indexed" INTEGER NOT NULL,
    fetched INTEGER NOT NULL,
    duplicate INTEGER NOT NULL,
    redirected INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    queued INTEGER NOT NULL,
    held INTEGER NOT NULL,
    response_ms REAL
  );

  -- Counts that no screen should have to scan for.
  CREATE TABLE tallies (
    kind INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    state TEXT NOT NULL,
    n INTEGER NOT NULL,
    PRIMARY KEY (kind, owner, state)
  ) WITHOUT ROWID;
  CREATE TRIGGER tally_insert AFTER INSERT ON urls BEGIN ${tally('new', 1)} END;
  CREATE TRIGGER tally_delete AFTER DELETE ON urls BEGIN ${tally('old', -1)} END;
  CREATE TRIGGER tally_update AFTER UPDATE OF state, blocked_by, depth ON urls
    WHEN ${shownState('old')} <> ${shownState('new')} OR old.depth <> new.depth
    BEGIN ${tally('old', -1)} ${tally('new', 1)} END;
  CREATE TRIGGER tally_change AFTER UPDATE OF change ON urls WHEN old.change IS NOT new.change BEGIN
    INSERT INTO tallies VALUES (5, 0, coalesce(old.change, ''), -1), (5, 0, coalesce(new.change, ''), 1)
      ON CONFLICT DO UPDATE SET n = n + excluded.n;
  END;
  CREATE TRIGGER tally_status AFTER INSERT ON fetches BEGIN
    INSERT INTO tallies VALUES (4, new.status, '', 1) ON CONFLICT DO UPDATE SET n = n + 1;
  END;
  `,
  `
  -- From here on "state" is what we have of a URL that was fetched, and these say what became of fetching it again.
  ALTER TABLE urls ADD revisit TEXT;        -- queued, fetching, failed, skipped or held
  ALTER TABLE urls ADD revisit_reason TEXT;
  ALTER TABLE urls ADD revisit_evidence TEXT;
  CREATE TRIGGER tally_revisit_update AFTER UPDATE OF revisit, blocked_by ON urls
    WHEN old.revisit IS NOT new.revisit OR (new.revisit IS NOT NULL AND old.blocked_by IS NOT new.blocked_by)
    BEGIN ${tallyRevisit('old', -1)} ${tallyRevisit('new', 1)} END;
  CREATE TRIGGER tally_revisit_delete AFTER DELETE ON urls WHEN old.revisit IS NOT NULL BEGIN ${tallyRevisit('old', -1)} END;
  -- Has a row only while crawl/blocks.ts changes many URLs, which it counts by itself.
  CREATE TABLE bulk_change (is_on INTEGER);
  DROP TRIGGER tally_update;
  CREATE TRIGGER tally_update AFTER UPDATE OF state, blocked_by, depth ON urls
    WHEN NOT EXISTS (SELECT 1 FROM bulk_change) AND (${shownState('old')} <> ${shownState('new')} OR old.depth <> new.depth)
    BEGIN ${tally('old', -1)} ${tally('new', 1)} END;
  ALTER TABLE urls ADD headings TEXT;       -- one a line: what may stand in for a title that other pages have too
  -- What the table of pages shows of a fetch's page: see main/model/page-summary.ts.
  ALTER TABLE fetches ADD description TEXT;
  ALTER TABLE fetches ADD heading TEXT;
  ALTER TABLE fetches ADD words INTEGER;
  ALTER TABLE fetches ADD page_language TEXT;
  ALTER TABLE fetches ADD page_date TEXT;
  DROP INDEX frontier;
  DROP INDEX slow_or_large;

  ${RESTORE_CAPTURES}

  ALTER TABLE urls DROP earlier;
  CREATE INDEX frontier ON urls (host_id, rank, id) WHERE coalesce(revisit, state) = 'queued' AND blocked_by IS NULL AND not_before >= 0;
  CREATE INDEX urls_by_revisit ON urls (revisit) WHERE revisit IS NOT NULL;

  -- Each page that a saved search has ever matched, so that it is reported once.
  CREATE TABLE saved_searches (query TEXT PRIMARY KEY, checked_at INTEGER NOT NULL);
  CREATE TABLE search_matches (
    query TEXT, url_id INTEGER, found_at INTEGER NOT NULL, is_unread INTEGER NOT NULL, PRIMARY KEY (query, url_id)
  ) WITHOUT ROWID;

  -- Each certificate that the crawled sites have shown, with when it was first met.
  CREATE TABLE certificates (
    origin TEXT, host TEXT NOT NULL, ends_at INTEGER, seen_at INTEGER NOT NULL, PRIMARY KEY (origin, ends_at)
  ) WITHOUT ROWID;

  -- The bodies that are stored as deltas: see ../sql/body-deltas.ts. "chain" counts the deltas that end in this one.
  CREATE TABLE body_deltas (id INTEGER PRIMARY KEY, base_id INTEGER NOT NULL, chain INTEGER NOT NULL);
  CREATE INDEX deltas_by_base ON body_deltas (base_id);

  -- The history: each recrawl, and each page whose answer in it was not plainly the same. See main/model/changes.ts.
  -- "last_url" is the highest id of a URL when the recrawl began.
  CREATE TABLE recrawls (id INTEGER PRIMARY KEY, started_at INTEGER NOT NULL, basis TEXT, last_url INTEGER);
  CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    recrawl INTEGER NOT NULL,
    url_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    seen TEXT NOT NULL,
    was TEXT,
    became TEXT NOT NULL,
    before_fetch INTEGER,
    before_status INTEGER,
    after_fetch INTEGER,
    change TEXT,                            -- null until it is judged
    fold TEXT,
    under_id INTEGER,
    is_read INTEGER NOT NULL DEFAULT 0,
    marks TEXT,
    difference BLOB,                        -- the lines that differ, as JSON under raw deflate; null until compared
    sample_id INTEGER,                      -- the difference that is its preset dictionary
    UNIQUE (url_id, recrawl)
  );
  CREATE TABLE change_samples (id INTEGER PRIMARY KEY, url_id INTEGER NOT NULL, difference BLOB NOT NULL);
  CREATE INDEX changes_by_recrawl ON changes (recrawl);
  CREATE INDEX changes_to_judge ON changes (recrawl) WHERE change IS NULL;
  CREATE INDEX changes_by_entry ON changes (under_id) WHERE under_id IS NOT NULL;
  CREATE TABLE noise (
    recrawl INTEGER, url_id INTEGER, slot INTEGER, witness INTEGER, PRIMARY KEY (recrawl, url_id, slot, witness)
  ) WITHOUT ROWID;
  ${RESTORE_HISTORY}
  `,
];
