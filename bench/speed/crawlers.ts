import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { packageFile } from '../../main/util/package-files.ts';
import { crawldeckCommand, timed, type Cost } from '../support/timed.ts';

const CRAWLEE = '@crawlee/cheerio@3.18.1';
/** Debian's Python. Another one on the PATH would not find python3-scrapy. */
const PYTHON = '/usr/bin/python3';
const SOME_LINK_WAS_BROKEN = 8;

export interface Job {
  /** A file with one root a line. */
  roots: string;
  concurrency: number;
  folder: string;
}

const peer = (name: string) => packageFile('bench', 'speed', 'peers', name);

/** Installs Crawlee outside the checkout, so that it does not become a dependency. */
function crawleeScript() {
  const folder = join(envPaths('crawldeck', { suffix: '' }).cache, CRAWLEE.replace(/\W/g, '-'));
  if (!existsSync(join(folder, 'node_modules', '.package-lock.json'))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    execFileSync('npm', ['install', CRAWLEE, '--ignore-scripts', '--loglevel=error'], {
      cwd: folder,
      stdio: 'inherit',
    });
  }
  copyFileSync(peer('crawlee.js'), join(folder, 'crawlee.js'));
  return join(folder, 'crawlee.js');
}

export const crawlers: Record<string, (job: Job) => Promise<Cost>> = {
  Crawldeck: ({ roots, concurrency, folder }) =>
    timed(
      crawldeckCommand(
        ...['crawl', '--seeds', roots, '--data', folder, '--delay', '0'],
        ...['--concurrency', `${concurrency}`, '--per-host', `${concurrency}`],
      ),
    ),
  Crawlee: ({ roots, concurrency }) => timed([process.execPath, crawleeScript(), roots, `${concurrency}`]),
  Scrapy: ({ roots, concurrency }) => timed([PYTHON, peer('spider.py'), roots, `${concurrency}`, 'extractor']),
  'Scrapy-tuned': ({ roots, concurrency }) => timed([PYTHON, peer('spider.py'), roots, `${concurrency}`, 'xpath']),
  wget2: ({ roots, concurrency, folder }) =>
    timed(
      [
        ...['wget2', '--recursive', '--level=0', '--quiet', '--no-proxy', `--max-threads=${concurrency}`],
        ...['--ignore-tags=img,link,script,object', '--input-file', roots, '--directory-prefix', folder],
      ],
      { mayExitWith: [0, SOME_LINK_WAS_BROKEN] },
    ),
};
