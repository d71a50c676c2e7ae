import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { packageFile } from '../../main/util/package-files.ts';
import { scratchFolder } from '../support/folders.ts';
import type { Postgres } from '../support/postgres.ts';
import { correctedWarc } from './warc-corrections.ts';

/**
 * `finished`: after a crawl and a recrawl. `stopped`: the same crawl, midway through a second recrawl. `refused`: after
 * a second recrawl in which robots.txt answered 403.
 */
export type Stage = 'finished' | 'stopped' | 'refused';

const fixture = (stage: Stage, name: string) => packageFile('test', 'fixtures', 'released', '0.1.0', stage, name);
const unzipped = (file: string) => gunzipSync(readFileSync(file));

/** What the release itself answered to `answersOf`, but for the faults of its WARC. */
export function recordedAnswers(stage: Stage, store: string): Record<string, unknown> {
  const answers = JSON.parse(String(unzipped(fixture(stage, `${store}-answers.json.gz`))));
  return { ...answers, ...(answers.warc && { warc: correctedWarc(answers.warc) }) };
}

/** A copy of the library, which ends with the test. `crawl` is the folder of its one crawl. */
export function restoreLibrary(stage: Stage) {
  const library = join(scratchFolder(), 'library');
  cpSync(fixture(stage, 'library'), library, { recursive: true });
  const crawl = join(library, 'crawls', readdirSync(join(library, 'crawls'))[0]!);
  writeFileSync(join(crawl, 'crawl.db'), unzipped(join(crawl, 'crawl.db.gz')));
  rmSync(join(crawl, 'crawl.db.gz'));
  return { library, crawl };
}

let databases = 0;

/** Loads the dump into a new database. `crawl` is its address, and the library is empty. */
export async function restoreDatabase(stage: Stage, postgres: Postgres) {
  const name = `released_${++databases}`;
  const crawl = postgres.address.replace(/\w+$/, name);
  await postgres.query(`CREATE DATABASE ${name}`);
  await postgres.query(String(unzipped(fixture(stage, 'postgres.sql.gz'))), crawl);
  return { library: join(scratchFolder(), 'library'), crawl };
}
