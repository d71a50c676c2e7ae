// Crawls made by a release must open for ever, so the text of `SCHEMA` and of a released migration never changes, not even
// a comment. That is why they take no constant from the rest of the code: they spell out the values of their release.
import { RESTORE_CAPTURES, RESTORE_HISTORY } from '../sql/format-2.ts';
import { SEARCH_TABLES } from './search-schema.ts';

/** The functions of SQLite's that the statements in ../sql use. They live in the crawl's own schema. */
const SQLITE_FUNCTIONS = `
  CREATE FUNCTION iif(boolean, anycompatible, anycompatible) RETURNS anycompatible LANGUAGE sql IMMUTABLE
    AS 'SELECT CASE WHEN $1 THEN $2 ELSE $3 END';
  CREATE FUNCTION instr(text, text) RETURNS integer LANGUAGE sql IMMUTABLE AS 'SELECT strpos($1, $2)';
  CREATE FUNCTION json_each(text) RETURNS TABLE (value integer) LANGUAGE sql IMMUTABLE
    AS 'SELECT unnest(translate($1, ''[]'', ''{}'')::integer[])';
  -- PostgreSQL reads no JSON that has a NUL anywhere in it.
  CREATE FUNCTION json_field(text, text) RETURNS text LANGUAGE sql IMMUTABLE
    AS $$ SELECT regexp_replace($1, '\\\\u(0000|d[89a-f]..)', '\\\\ufffd', 'g')::json ->> $2 $$;
  CREATE OPERATOR ->> (LEFTARG = text, RIGHTARG = text, FUNCTION = json_field);
`;

/** Compared byte by byte, as in SQLite, whatever the database's locale. */
const TEXT = 'text COLLATE "C"';

const addToTallies = (steps: string): string => `
  INSERT INTO tallies SELECT kind, owner, state, pg_backend_pid(), sum(step) FROM (${steps}) steps (kind, owner, state, step)
  GROUP BY kind, owner, state HAVING sum(step) <> 0
  ON CONFLICT (kind, owner, state, part) DO UPDATE SET n = tallies.n + excluded.n`;

const SHOWN_STATE = "iif(u.blocked_by IS NULL, u.state, 'blocked')";

/** The numbers are the kinds of `Tally` in ../sql/tallies.ts. */
const stepsOf = (rows: string, step: 1 | -1): string => `
  SELECT t.*, ${step} FROM ${rows} u, LATERAL (VALUES
    (0, 0, ${SHOWN_STATE}), (1, u.host_id, ${SHOWN_STATE}),
    (2, u.pattern_id, ${SHOWN_STATE}), (3, u.depth, ${SHOWN_STATE}),
    (5, 0, u.change)) t (kind, owner, state) WHERE t.state IS NOT NULL`;

const tallyTrigger = (name: string, event: string, tables: string, steps: string): string => `
  CREATE FUNCTION ${name}() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT
    AS $$ BEGIN ${addToTallies(steps)}; RETURN NULL; END $$;
  CREATE TRIGGER ${name} AFTER ${event} REFERENCING ${tables} EXECUTE FUNCTION ${name}();`;

/** Each connection counts in rows of its own. This merges the rows of connections that have ended. */
export const FOLD_TALLIES = `
  WITH ended AS (
    DELETE FROM tallies WHERE ctid = ANY (ARRAY(
      SELECT ctid FROM tallies WHERE part NOT IN (SELECT pid FROM pg_stat_activity) FOR UPDATE SKIP LOCKED)) RETURNING *)
  ${addToTallies('SELECT kind, owner, state, n FROM ended')}`;

/**
 * The tables of ../sqlite/schema.ts, which explains their columns, and those that only a cluster needs.
 * A B-tree takes no key over some 2,700 bytes, so what a site can make long is under a hash or SP-GiST index.
 */
export const SCHEMA = `
  ${SQLITE_FUNCTIONS}

  CREATE TABLE format (version integer NOT NULL, made uuid NOT NULL DEFAULT gen_random_uuid());
  INSERT INTO format VALUES (1);

  -- One row. Its revision rises with every order that the workers must acknowledge.
  CREATE TABLE crawl (config text NOT NULL, access text NOT NULL, shared_rules text NOT NULL, revision integer NOT NULL DEFAULT 1);

  CREATE TABLE workers (
    id uuid PRIMARY KEY,
    name text NOT NULL,
    joined_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL,        -- and with it all its leases
    acknowledged integer NOT NULL DEFAULT 0,
    idle boolean NOT NULL DEFAULT false,
    report text
  );

  CREATE TABLE leases (
    host_id integer PRIMARY KEY,
    worker_id uuid,
    epoch integer NOT NULL DEFAULT 0,       -- rises with each new owner
    rest_until timestamptz                  -- what the host asked for with Retry-After
  );
  CREATE INDEX ON leases (worker_id);

  CREATE TABLE notes (name ${TEXT} PRIMARY KEY, value text NOT NULL);

  CREATE TABLE hosts (id serial PRIMARY KEY, name ${TEXT} NOT NULL, parking text, EXCLUDE USING hash (name WITH =));
  CREATE INDEX ON hosts (id) WHERE parking IS NOT NULL;

  CREATE TABLE patterns (
    id serial PRIMARY KEY,
    host_id integer NOT NULL,
    text ${TEXT} NOT NULL,
    observed integer NOT NULL DEFAULT 0,
    paid integer NOT NULL DEFAULT 0,
    minute integer NOT NULL DEFAULT 0,
    found_now integer NOT NULL DEFAULT 0,
    found_before integer NOT NULL DEFAULT 0
  );
  CREATE UNIQUE INDEX ON patterns (host_id, md5(text));

  CREATE TABLE urls (
    id serial PRIMARY KEY,
    key ${TEXT} NOT NULL,
    href ${TEXT},
    host_id integer NOT NULL,
    pattern_id integer NOT NULL,
    role text NOT NULL,
    state text NOT NULL,
    reason text,
    evidence text,
    blocked_by ${TEXT},
    depth integer NOT NULL,
    referrer_id integer,
    rank integer NOT NULL,
    hops integer NOT NULL DEFAULT 0,
    attempts integer NOT NULL DEFAULT 0,
    not_before bigint NOT NULL DEFAULT 0,
    lineage text,
    hold_group ${TEXT},
    detection_id ${TEXT},
    earlier text,
    change text,
    status integer,
    title text,
    fetched_at bigint,
    fetch_id bigint,
    checksum ${TEXT},
    gist text,
    similarity text,
    canonical ${TEXT},
    copy_of integer,
    target_id integer,
    EXCLUDE USING hash (key WITH =)
  );
  CREATE INDEX frontier ON urls (host_id, rank, id) WHERE state = 'queued' AND blocked_by IS NULL AND not_before >= 0;
  CREATE INDEX ON urls (host_id) WHERE not_before <> 0;
  CREATE INDEX ON urls (id) WHERE role = 'root';
  CREATE INDEX ON urls (host_id) WHERE state = 'fetching';
  CREATE INDEX ON urls (host_id) WHERE reason IN ('robots-disallowed', 'robots-forbidden');
  CREATE INDEX ON urls (pattern_id);
  CREATE INDEX ON urls (checksum) WHERE checksum IS NOT NULL;
  CREATE INDEX ON urls (copy_of) WHERE copy_of IS NOT NULL;
  CREATE INDEX ON urls USING spgist (canonical) WHERE canonical IS NOT NULL;
  CREATE INDEX ON urls USING spgist (blocked_by) WHERE blocked_by IS NOT NULL;
  CREATE INDEX ON urls USING spgist (hold_group) WHERE hold_group IS NOT NULL;
  CREATE INDEX ON urls USING spgist (detection_id) WHERE detection_id IS NOT NULL;

  CREATE TABLE links (
    from_id integer,
    to_id integer,
    nofollow boolean NOT NULL,
    chrome boolean NOT NULL,
    text text NOT NULL,
    PRIMARY KEY (from_id, to_id)
  );
  CREATE INDEX ON links (to_id, from_id);

  CREATE TABLE bodies (id bigserial PRIMARY KEY, checksum ${TEXT} NOT NULL UNIQUE, file ${TEXT}, packed bytea);
  CREATE INDEX ON bodies (file) WHERE file IS NOT NULL;
  CREATE TABLE file_parts (file ${TEXT}, position integer, packed bytea NOT NULL, PRIMARY KEY (file, position));
  -- They come deflated.
  ALTER TABLE bodies ALTER packed SET STORAGE EXTERNAL;
  ALTER TABLE file_parts ALTER packed SET STORAGE EXTERNAL;

  CREATE TABLE fetches (
    id bigserial PRIMARY KEY,
    url_id integer NOT NULL,
    at bigint NOT NULL,
    ms integer NOT NULL,
    status integer NOT NULL,
    bytes bigint NOT NULL,
    request_headers text NOT NULL,
    response_headers text NOT NULL,
    body_id bigint,
    dom_id bigint
  );
  CREATE INDEX ON fetches (url_id);

  CREATE TABLE robots (
    origin ${TEXT} PRIMARY KEY,
    host ${TEXT} NOT NULL,
    status integer NOT NULL,
    body bytea NOT NULL,
    fetched_at bigint NOT NULL,
    expires_at bigint NOT NULL
  );
  CREATE INDEX ON robots (host);

  CREATE TABLE detections (id ${TEXT} PRIMARY KEY, detected_at bigint NOT NULL, detection text NOT NULL, rowid serial);
  CREATE TABLE detector_state (name ${TEXT} PRIMARY KEY, state bytea NOT NULL);

  CREATE TABLE log (id bigserial PRIMARY KEY, at bigint NOT NULL, kind text NOT NULL, code text NOT NULL, url_id integer, reason text, facts text);
  CREATE INDEX ON log (kind, id) WHERE kind <> 'decision';

  -- What all workers did in one second adds up to one sample.
  CREATE TABLE seconds (
    second bigint PRIMARY KEY,
    at bigint NOT NULL,
    seconds float8 NOT NULL,
    indexed integer NOT NULL,
    fetched integer NOT NULL,
    duplicate integer NOT NULL,
    redirected integer NOT NULL,
    failed integer NOT NULL,
    queued integer NOT NULL,
    held integer NOT NULL,
    response_ms float8
  );
  CREATE VIEW samples AS SELECT row_number() OVER (ORDER BY second) AS id, * FROM seconds;

  -- Each connection counts in a part of its own, so that no two writers ever wait for one counter.
  CREATE TABLE tallies (kind smallint, owner integer, state text, part integer, n bigint NOT NULL, PRIMARY KEY (kind, owner, state, part))
    WITH (fillfactor = 50);
  ${tallyTrigger('tally_insert', 'INSERT ON urls', 'NEW TABLE added', stepsOf('added', 1))}
  ${tallyTrigger('tally_delete', 'DELETE ON urls', 'OLD TABLE removed', stepsOf('removed', -1))}
  ${tallyTrigger('tally_update', 'UPDATE ON urls', 'OLD TABLE removed NEW TABLE added', `${stepsOf('removed', -1)} UNION ALL ${stepsOf('added', 1)}`)}
  ${tallyTrigger('tally_status', 'INSERT ON fetches', 'NEW TABLE added', "SELECT 4, status, '', 1 FROM added")}

  ${SEARCH_TABLES}
`;

/** As `stepsOf`, and a URL's revisit is counted for the crawl, its host and its pattern, unless the URL is blocked. */
const stepsWithRevisits = (rows: string, step: 1 | -1): string => `${stepsOf(rows, step)}
  UNION ALL SELECT t.*, 'revisit-' || u.revisit, ${step} FROM ${rows} u,
    LATERAL (VALUES (0, 0), (1, u.host_id), (2, u.pattern_id)) t WHERE u.revisit IS NOT NULL AND u.blocked_by IS NULL`;

const replaceTally = (name: string, steps: string): string => `
  CREATE OR REPLACE FUNCTION ${name}() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT
    AS $$ BEGIN ${addToTallies(steps)}; RETURN NULL; END $$;`;

/** `SCHEMA` is format 1. The first step takes it to format 2, and so on. */
export const migrations: readonly string[] = [
  `
  ALTER TABLE urls ADD revisit text, ADD revisit_reason text, ADD revisit_evidence text;
  ${replaceTally('tally_delete', stepsWithRevisits('removed', -1))}
  ${replaceTally('tally_update', `${stepsWithRevisits('removed', -1)} UNION ALL ${stepsWithRevisits('added', 1)}`)}
  -- The second is that of the URLs being fetched.
  DROP INDEX frontier, urls_host_id_idx1;

  ${RESTORE_CAPTURES}

  ALTER TABLE urls DROP earlier;
  CREATE INDEX frontier ON urls (host_id, rank, id) WHERE coalesce(revisit, state) = 'queued' AND blocked_by IS NULL AND not_before >= 0;
  CREATE INDEX urls_in_flight ON urls (host_id) WHERE coalesce(revisit, state) = 'fetching';
  CREATE INDEX urls_failed_revisits ON urls (id) WHERE revisit = 'failed';

  ALTER TABLE urls ADD headings text;
  ALTER TABLE fetches ADD description text, ADD heading text, ADD words integer, ADD page_language text, ADD page_date text;
  CREATE INDEX urls_by_title ON urls (substr(title, 1, 100), id) WHERE state = 'indexed' AND blocked_by IS NULL;

  CREATE TABLE saved_searches (query text PRIMARY KEY, checked_at bigint NOT NULL);
  CREATE TABLE search_matches (query text, url_id integer, found_at bigint NOT NULL, is_unread integer NOT NULL, PRIMARY KEY (query, url_id));

  CREATE TABLE certificates (origin text, host text NOT NULL, ends_at bigint, seen_at bigint NOT NULL, PRIMARY KEY (origin, ends_at));
  CREATE TABLE report_cache (position integer PRIMARY KEY, part bytea NOT NULL);

  CREATE TABLE site_cookies (site text PRIMARY KEY, saved text NOT NULL);

  CREATE TABLE recrawls (id integer PRIMARY KEY, started_at bigint NOT NULL, basis text, last_url bigint);
  CREATE TABLE changes (
    id serial PRIMARY KEY,
    recrawl integer NOT NULL,
    url_id integer NOT NULL,
    at bigint NOT NULL,
    seen text NOT NULL,
    was text,
    became text NOT NULL,
    before_fetch bigint,
    before_status integer,
    after_fetch bigint,
    change text,
    fold text,
    under_id integer,
    is_read integer NOT NULL DEFAULT 0,
    marks text,
    difference bytea,
    sample_id bigint,
    UNIQUE (url_id, recrawl)
  );
  CREATE TABLE change_samples (id bigint PRIMARY KEY, url_id integer NOT NULL, difference bytea NOT NULL);
  CREATE INDEX ON changes (recrawl, id);
  CREATE INDEX ON changes (recrawl) WHERE change IS NULL;
  CREATE INDEX ON changes (under_id) WHERE under_id IS NOT NULL;
  CREATE TABLE noise (recrawl integer, url_id integer, slot bigint, witness bigint, PRIMARY KEY (recrawl, url_id, slot, witness));
  ${RESTORE_HISTORY}
  `,
];

export const FORMAT = 1 + migrations.length;
