import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packageFile } from '../../main/util/package-files.ts';
import type { Status } from '../../shared/progress.ts';
import { fileOf, htmlPages, type RealSite, type SiteRequest } from '../support/real-sites.ts';

const TIMEOUT_MS = 15 * 60_000;
const run = (program: string, args: string[]) =>
  promisify(execFile)(program, args, { timeout: TIMEOUT_MS, maxBuffer: 64 * 2 ** 20 });

export async function crawldeck<Answer>(...args: string[]): Promise<Answer> {
  return JSON.parse((await run(process.execPath, [packageFile('dist', 'cli.js'), ...args, '--json'])).stdout);
}

/** Runs a client, and returns the requests that the server logged meanwhile. */
async function watch<Result>(site: RealSite, client: () => Promise<Result>) {
  site.clearLog();
  const started = performance.now();
  const result = await client();
  return { result, seconds: (performance.now() - started) / 1000, requests: site.requests() };
}

function wget(site: RealSite, folder: string) {
  const args = ['--recursive', '--level=0', '--quiet', '--no-proxy', '--directory-prefix', folder, site.root];
  const SOME_LINK_WAS_BROKEN = 8;
  return run('wget2', args).catch((error) => {
    if (error.code !== SOME_LINK_WAS_BROKEN) throw error;
  });
}

function repeatedPaths(requests: SiteRequest[]) {
  const paths = requests.map(({ path }) => path).sort();
  return paths.filter((path, n) => path === paths[n - 1]);
}

/** Crawls a site with wget2 and with Crawldeck, then recrawls it. Every figure but the times is from nginx's log. */
export async function measureSite(site: RealSite, scratch: string) {
  const data = join(scratch, 'crawl');
  const peer = await watch(site, () => wget(site, join(scratch, 'wget')));
  const crawl = await watch(site, () => crawldeck<Status>('crawl', site.root, '--data', data, '--delay', '0'));
  const recrawl = await watch(site, () => crawldeck<Status>('recrawl', '--data', data));

  const [peerPages, pages] = [htmlPages(peer.requests), htmlPages(crawl.requests)];
  // A folder listing is made anew for each request, and has no validator to send back.
  const isFile = (request: SiteRequest) => existsSync(join(site.folder, fileOf(request)));
  return {
    data,
    status: crawl.result,
    seconds: crawl.seconds,
    requests: crawl.requests.length,
    pages: pages.size,
    wgetPages: peerPages.size,
    missed: [...peerPages.keys()].filter((page) => !pages.has(page)),
    repeated: repeatedPaths(crawl.requests),
    recrawlSeconds: recrawl.seconds,
    notModified: recrawl.requests.filter(({ status }) => status === 304).length,
    sentAgain: [...htmlPages(recrawl.requests.filter(isFile)).keys()],
  };
}
