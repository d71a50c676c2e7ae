import { search, type SearchedCrawl } from '../../main/search/search.ts';
import { readBody } from '../../main/service/reading/read-body.ts';
import { writeBody } from '../../main/store/sqlite/bodies.ts';
import { Connection } from '../../main/store/sqlite/connection.ts';
import { migrations } from '../../main/store/sqlite/schema.ts';
import { openSearchSource } from '../../main/store/sqlite/search/source.ts';
import { openIndexWriter } from '../../main/store/sqlite/search/writer.ts';
import { hostnameOf, toAddress } from '../../main/url/canonical.ts';
import { SearchRequest } from '../../shared/search.ts';

export const ORIGIN = 'http://site.test';

export function html(title: string, body: string, head = '', language = '') {
  return `<!doctype html><html lang="${language}"><head><meta charset="utf-8"><title>${title}</title>${head}</head><body>${body}</body></html>`;
}

/** The real parser, tables and search, with no network. Pages are named by path or by whole URL; the first is the root. */
export async function indexed(pages: Record<string, string>, file = ':memory:') {
  const db = new Connection(file);
  migrations.forEach((step) => db.exec(step));
  const writer = openIndexWriter(db);

  function idOf(path: string) {
    const { key } = toAddress(path, ORIGIN)!;
    const known = db.get<{ id: number }>('SELECT id FROM urls WHERE key = ?', key);
    if (known) return known.id;
    db.run('INSERT OR IGNORE INTO hosts (name) VALUES (?)', hostnameOf(key));
    return db.insert(
      `INSERT INTO urls (key, host_id, pattern_id, role, state, depth, rank)
       VALUES (?, (SELECT id FROM hosts WHERE name = ?), 1, 'page', 'queued', EXISTS (SELECT 1 FROM urls), 0)`,
      key,
      hostnameOf(key),
    );
  }

  async function put(path: string, body: string, contentSelector: string | null = null) {
    const id = idOf(path);
    const result = await readBody({
      url: new URL(path, ORIGIN).href,
      headers: [['content-type', /^\s*</.test(body) ? 'text/html' : 'text/plain']],
      body: Buffer.from(body),
      agent: 'Crawldeck',
      ignoreDirectives: false,
      contentSelector,
      sitemap: false,
    });
    if (result.kind !== 'page') throw new Error(`${path}: ${JSON.stringify({ ...result, packed: undefined })}`);
    db.run('DELETE FROM links WHERE from_id = ?', id);
    for (const { key, text, nofollow, chrome } of result.links) {
      db.run('INSERT INTO links VALUES (?, ?, ?, ?, ?)', id, idOf(key), text, +nofollow, +chrome);
    }
    writeBody(db, { checksum: result.checksum, packed: result.packed });
    writer.put(id, result.document, result.directives.noarchive);
    writer.linksChanged(id);
  }

  function commit() {
    writer.flush();
    while (writer.maintain(true));
  }

  db.exec('BEGIN');
  for (const [path, body] of Object.entries(pages)) await put(path, body);
  commit();
  db.exec('COMMIT');

  const crawl: SearchedCrawl = { id: file, source: openSearchSource(db), isBlocked: () => false };
  const ask = (query: string, rest = {}) => search([crawl], SearchRequest.parse({ query, ...rest }));
  const find = async (query: string, rest = {}) =>
    (await ask(query, rest)).results.map(({ url }) => url.replace(ORIGIN, ''));
  return { db, writer, crawl, idOf, put, commit, ask, find };
}
