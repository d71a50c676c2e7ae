// `npx tsx test/released/record-refused.ts CLI_JS OUT_FOLDER`: has release 0.1.0 recrawl its `finished` fixtures while
// everything answers 403, robots.txt too. See README.md.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { postgresFolder } from '../../scripts/system-packages.js';
import { startPostgres } from '../support/postgres.ts';

const [cliFile, out] = process.argv.slice(2) as [string, string];
const [finished, refused] = [join(out, 'finished'), join(out, 'refused')];
const scratch = mkdtempSync(join(tmpdir(), 'crawldeck-record-'));

/** Keeps this machine's name out of the workers' log, and the site's made-up names from its name server. */
const ISOLATE = `data:text/javascript,
  import dns from 'node:dns/promises'; import module from 'node:module'; import os from 'node:os';
  os.hostname = () => 'worker'; dns.lookup = async () => []; module.syncBuiltinESMExports();`;

const proxy = createServer((_, response) => response.writeHead(403).end());
await once(proxy.listen(0, '127.0.0.1'), 'listening');

async function recrawl(library: string, where: string[]) {
  const env = { ...process.env, CRAWLDECK_HOME: library };
  const run = (...args: string[]) =>
    once(spawn(process.execPath, ['--import', ISOLATE, cliFile, ...args, ...where], { env, stdio: 'inherit' }), 'exit');
  await run('recrawl', '--quiet', '--proxy', `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`);
  await run('set', '--proxy', 'none');
}

async function recordFolder() {
  const library = join(scratch, 'library');
  cpSync(join(finished, 'library'), library, { recursive: true });
  const database = join('crawls', readdirSync(join(library, 'crawls'))[0]!, 'crawl.db');
  writeFileSync(join(library, database), gunzipSync(readFileSync(join(library, `${database}.gz`))));
  await recrawl(library, []);
  cpSync(library, join(refused, 'library'), { recursive: true, filter: (path) => !/\.lock$|crawl\.db/.test(path) });
  writeFileSync(join(refused, 'library', `${database}.gz`), gzipSync(readFileSync(join(library, database))));
}

async function recordDatabase() {
  const postgres = await startPostgres();
  try {
    await postgres.query(String(gunzipSync(readFileSync(join(finished, 'postgres.sql.gz')))));
    await recrawl(join(scratch, 'other-library'), ['--store', postgres.address]);
    const options = ['--schema', 'crawldeck', '--no-owner', '--inserts', postgres.address];
    const dump = execFileSync(join(postgresFolder()!, 'pg_dump'), options, { encoding: 'utf8', maxBuffer: 2 ** 26 });
    writeFileSync(join(refused, 'postgres.sql.gz'), gzipSync(dump.replace(/^\\(un)?restrict .*\n/gm, '')));
  } finally {
    await postgres.close();
  }
}

try {
  mkdirSync(refused, { recursive: true });
  await Promise.all([recordFolder(), recordDatabase()]);
} finally {
  proxy.close();
  proxy.closeAllConnections();
  rmSync(scratch, { recursive: true, force: true });
}
