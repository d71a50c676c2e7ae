import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { packageFile } from '../../main/util/package-files.ts';
import { crawldeckCommand, timed, type Cost } from '../support/timed.ts';

const CRAWLEE = '@crawlee/cheerio@3.18.1';
const SPIDER_RS = '@spider-rs/spider-rs@0.0.157';
/** Debian's Python. Another one on the PATH would not find python3-scrapy. */
const PYTHON = '/usr/bin/python3';
const SOME_LINK_WAS_BROKEN = 8;

/** spider-rs follows no link in a page that begins with `<?xml`, as those of two of the real sites do. */
export const MAY_MISS_PAGES = ['spider-rs'];

export interface Job {
  /** A file with one root a line. */
  roots: string;
  concurrency: number;
  folder: string;
}

const peer = (name: string) => packageFile('bench', 'speed', 'peers', name);

/** Installs the package outside the checkout, so that it does not become a dependency, and puts the script beside it. */
function installed(npmPackage: string, script: string) {
  const folder = join(envPaths('crawldeck', { suffix: '' }).cache, npmPackage.replace(/\W/g, '-'));
  if (!existsSync(join(folder, 'node_modules', '.package-lock.json'))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    execFileSync('npm', ['install', npmPackage, '--ignore-scripts', '--loglevel=error'], {
      cwd: folder,
      stdio: 'inherit',
    });
  }
  copyFileSync(peer(script), join(folder, script));
  return join(folder, script);
}

export const crawlers: Record<string, (job: Job) => Promise<Cost>> = {
  Crawldeck: ({ roots, concurrency, folder }) =>
    timed(
      crawldeckCommand(
        ...['crawl', '--seeds', roots, '--data', folder, '--delay', '0'],
        ...['--concurrency', `${concurrency}`, '--per-host', `${concurrency}`],
      ),
    ),
  Crawlee: ({ roots, concurrency }) =>
    timed([process.execPath, installed(CRAWLEE, 'crawlee.js'), roots, `${concurrency}`]),
  Scrapy: ({ roots, concurrency }) => timed([PYTHON, peer('spider.py'), roots, `${concurrency}`, 'extractor']),
  'Scrapy-tuned': ({ roots, concurrency }) => timed([PYTHON, peer('spider.py'), roots, `${concurrency}`, 'xpath']),
  'spider-rs': ({ roots }) => timed([process.execPath, installed(SPIDER_RS, 'spider-rs.js'), roots]),
  wget2: ({ roots, concurrency, folder }) =>
    timed(
      [
        ...['wget2', '--recursive', '--level=0', '--quiet', '--no-proxy', `--max-threads=${concurrency}`],
        ...['--ignore-tags=img,link,script,object', '--input-file', roots, '--directory-prefix', folder],
      ],
      { mayExitWith: [0, SOME_LINK_WAS_BROKEN] },
    ),
};
