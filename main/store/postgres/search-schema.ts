// Part of the released `SCHEMA` in schema.ts, whose text never changes. The "survey" in it is link analysis.

/**
 * GIN maps keys to pages, as FTS5 does in SQLite. Keys carry their own counts, so none of a tsvector's limits apply.
 * GIN cannot list its keys, so a second table does. Two writers may both add a key, which is cheaper than waiting.
 */
const keyTable = (name: string): string => `
  CREATE TABLE ${name} (id integer PRIMARY KEY, keys text[] COLLATE "C" NOT NULL);
  ALTER TABLE ${name} ALTER keys SET STATISTICS 0;
  CREATE INDEX ${name}_postings ON ${name} USING gin (keys) WITH (gin_pending_list_limit = 2048);
  CREATE TABLE ${name}_keys (key text COLLATE "C" NOT NULL);
  CREATE INDEX ON ${name}_keys (key);`;

/** As in ../sqlite/search/tables.ts, but the lists of changes are only added to, so that writers share no row. */
export const SEARCH_TABLES = `
  CREATE TABLE search_state (
    analyser integer NOT NULL,
    epoch uuid NOT NULL DEFAULT gen_random_uuid(),
    surveyed_at timestamptz NOT NULL DEFAULT now(),
    surveyed_pages integer NOT NULL DEFAULT 0
  );
  INSERT INTO search_state VALUES (1);

  -- For readers. A revision is the writing transaction's id, since only of those can one tell which are still to commit.
  CREATE TABLE search_changes (revision bigint NOT NULL DEFAULT pg_current_xact_id()::text::bigint, id integer NOT NULL);
  CREATE INDEX ON search_changes (revision);
  CREATE INDEX ON search_changes (id, revision);
  -- For the survey.
  CREATE TABLE search_unsurveyed (id integer NOT NULL, taken boolean NOT NULL DEFAULT false);

  CREATE FUNCTION note_changes(ids integer[]) RETURNS void LANGUAGE plpgsql SET search_path FROM CURRENT AS $$ BEGIN
    WITH noted AS (INSERT INTO search_changes (id) SELECT DISTINCT id FROM unnest(ids) id WHERE id IS NOT NULL RETURNING id)
    INSERT INTO search_unsurveyed SELECT id FROM noted WHERE id <> 0;
  END $$;

  CREATE TABLE search_pages (
    id integer PRIMARY KEY,
    analyser integer NOT NULL,
    archived boolean NOT NULL,
    gone boolean NOT NULL,
    language text,
    date text,
    length integer NOT NULL,
    title_length integer NOT NULL,
    listing float8 NOT NULL,
    untranslated boolean NOT NULL,
    digest bigint NOT NULL,
    own_signals text,
    title text NOT NULL,
    sketch bytea NOT NULL,
    pairs bytea NOT NULL,
    text bytea,                             -- null for noarchive
    text_base text COLLATE "C",
    scheme_signals text
  );
  ALTER TABLE search_pages ALTER pairs SET STORAGE EXTERNAL, ALTER text SET STORAGE EXTERNAL;
  CREATE TABLE search_overrules (id integer PRIMARY KEY);
  CREATE TABLE search_ranks (ids bytea NOT NULL, ranks bytea NOT NULL);
  ${keyTable('search_words')}${keyTable('search_anchors')}

  CREATE FUNCTION search_url_changed() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$ BEGIN
    IF coalesce(old.copy_of, new.copy_of) IS NOT NULL OR EXISTS (SELECT FROM search_pages WHERE id = old.id) THEN
      PERFORM note_changes(ARRAY[old.id, old.copy_of, new.copy_of]);
    END IF;
    RETURN NULL;
  END $$;
  CREATE TRIGGER search_url_changed AFTER UPDATE ON urls FOR EACH ROW
    WHEN (new.checksum IS NOT NULL AND (old.blocked_by, old.depth, old.href) IS DISTINCT FROM (new.blocked_by, new.depth, new.href)
          OR old.copy_of IS DISTINCT FROM new.copy_of)
    EXECUTE FUNCTION search_url_changed();
  CREATE TRIGGER search_copy_deleted AFTER DELETE ON urls FOR EACH ROW WHEN (old.copy_of IS NOT NULL)
    EXECUTE FUNCTION search_url_changed();
`;
