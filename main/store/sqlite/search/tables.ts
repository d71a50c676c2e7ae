import { randomUUID } from 'node:crypto';
import { CrawldeckError } from '../../../../shared/problem.ts';
import { ANALYSER_VERSION, KEY_PUNCTUATION } from '../../../search/index/keys.ts';
import type { Connection } from '../connection.ts';

/** FTS5 serves only as a map from keys to row ids: no text, no positions, no ranking. */
const keyTable = (name: string): string => `
  CREATE VIRTUAL TABLE ${name} USING fts5 (
    keys, content = '', contentless_delete = 1, detail = none, tokenize = "ascii tokenchars '${KEY_PUNCTUATION}'"
  );
  INSERT INTO ${name} (${name}, rank) VALUES ('automerge', 16), ('crisismerge', 32);
  CREATE VIRTUAL TABLE ${name}_keys USING fts5vocab (${name}, row);
  CREATE VIRTUAL TABLE ${name}_postings USING fts5vocab (${name}, instance);`;

/** For triggers. Not INSERT OR REPLACE, which the conflict clause of the firing statement would override. */
const noteChange = (id: string): string => `
  DELETE FROM search_changes WHERE id = ${id};
  INSERT INTO search_changes (id) SELECT ${id} WHERE ${id} IS NOT NULL;`;

const TABLES = `
  CREATE TABLE search_state (
    analyser INTEGER NOT NULL,              -- the newest that has written here
    epoch TEXT NOT NULL,
    surveyed INTEGER NOT NULL DEFAULT 0     -- the revision that the last link analysis began with
  );

  -- The latest change to each URL that search cares about. Readers and link analysis catch up from here.
  CREATE TABLE search_changes (revision INTEGER PRIMARY KEY AUTOINCREMENT, id INTEGER NOT NULL UNIQUE);

  CREATE TABLE search_pages (
    id INTEGER PRIMARY KEY,                 -- urls.id, as in all these tables
    analyser INTEGER NOT NULL,
    archived INTEGER NOT NULL,
    gone INTEGER NOT NULL,
    language TEXT,
    date TEXT,
    length INTEGER NOT NULL,
    title_length INTEGER NOT NULL,
    listing REAL NOT NULL,
    untranslated INTEGER NOT NULL,
    digest INTEGER NOT NULL,
    own_signals TEXT,                       -- JSON: spam that the page shows by itself
    scheme_signals TEXT,                    -- JSON: spam that link analysis found
    title TEXT NOT NULL,
    sketch BLOB NOT NULL
  );
  CREATE TABLE search_pairs (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL);
  CREATE TABLE search_texts (id INTEGER PRIMARY KEY, base TEXT, bytes BLOB NOT NULL);
  CREATE VIEW search_whole_texts AS
    SELECT t.id, CAST(t.bytes || coalesce(b.packed, '') AS BLOB) AS bytes FROM search_texts t LEFT JOIN bodies b ON b.checksum = t.base;
  CREATE TABLE search_overrules (id INTEGER PRIMARY KEY);
  CREATE TABLE search_ranks (ids BLOB NOT NULL, ranks BLOB NOT NULL);

  ${keyTable('search_words')}
  ${keyTable('search_anchors')}

  CREATE TRIGGER search_url_changed AFTER UPDATE OF blocked_by, depth, copy_of, href ON urls
    WHEN (old.blocked_by IS NOT new.blocked_by OR old.depth <> new.depth OR old.copy_of IS NOT new.copy_of OR old.href IS NOT new.href)
      AND (coalesce(old.copy_of, new.copy_of) IS NOT NULL OR EXISTS (SELECT 1 FROM search_pages WHERE id = new.id))
    BEGIN ${noteChange('new.id')} ${noteChange('old.copy_of')} ${noteChange('new.copy_of')} END;
  CREATE TRIGGER search_copy_deleted AFTER DELETE ON urls WHEN old.copy_of IS NOT NULL
    BEGIN ${noteChange('old.copy_of')} END;
  -- The target loses anchor text.
  CREATE TRIGGER search_link_deleted AFTER DELETE ON links BEGIN ${noteChange('old.to_id')} END;
`;

/** False if no writer has made the tables yet. Refuses an index from a later release. */
export function hasSearchTables(db: Connection): boolean {
  if (!db.get(`SELECT 1 FROM sqlite_schema WHERE name = 'search_state'`)) return false;
  const found = db.get<{ analyser: number }>('SELECT analyser FROM search_state')?.analyser ?? 0;
  if (found > ANALYSER_VERSION)
    throw new CrawldeckError('newer-format', { file: 'crawl.db', found, supported: ANALYSER_VERSION });
  return true;
}

export function prepareSearchTables(db: Connection): void {
  if (hasSearchTables(db)) {
    db.run('UPDATE search_state SET analyser = ?1 WHERE analyser < ?1', ANALYSER_VERSION);
    return;
  }
  db.exec(TABLES);
  db.run('INSERT INTO search_state (analyser, epoch) VALUES (?, ?)', ANALYSER_VERSION, randomUUID());
}

export function recordChange(db: Connection, id: number): void {
  db.run('INSERT OR REPLACE INTO search_changes (id) VALUES (?)', id);
}
