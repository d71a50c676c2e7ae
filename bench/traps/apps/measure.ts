import { chmodSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from '../../../scripts/system-packages.js';
import { crawlToEnd } from '../crawl.ts';
import { startApplication, type Application } from './application.ts';

export const TARGET = { maxRequestsPerPage: 12, minOwnPageFirstShare: 0.9 };
/** A crawl that makes this many requests has not ended by itself. */
const MAX_REQUESTS = 3000;
/** An application's own manual is real content that has no markers. */
const MANUAL = /^\/(?:help|builtin)\b|action=help/;

export const missingFor = ({ needs }: Application) =>
  Object.entries(needs).flatMap(([file, name]) =>
    (file.startsWith('/') ? existsSync(file) : findProgram(file)) ? [] : name,
  );

/** Installs an application, crawls it with its robots directives overridden, and searches for each real page. */
export async function measure(application: Application) {
  const folder = mkdtempSync(join(tmpdir(), 'crawldeck-application-'));
  // A server that root starts drops its rights.
  chmodSync(folder, 0o755);
  const { origin, root, pages, requests, stop } = await startApplication(application, folder);
  try {
    const settings = { ignoreRobots: ['127.0.0.1'], maxPages: MAX_REQUESTS };
    const { firstResults } = await crawlToEnd(
      root,
      settings,
      pages.map(({ word }) => word),
    );
    const reached = pages.filter(({ word, own }) =>
      requests.some(({ path, words }) => own.test(path) && words.includes(word)),
    );
    const counted = requests.filter(({ path }) => !MANUAL.test(path)).length;
    return {
      // A link to the https twin of a plain server stays queued, and does not keep the crawl running.
      ended: requests.length < MAX_REQUESTS,
      real: pages.length,
      reached: reached.length,
      requests: requests.length,
      perPage: Number((counted / pages.length).toFixed(1)),
      ownPageFirst: pages.filter(({ own }, at) => own.test(firstResults[at]?.slice(origin.length) ?? '')).length,
    };
  } finally {
    stop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

export const meetsTargets = ({ ended, real, reached, perPage, ownPageFirst }: Awaited<ReturnType<typeof measure>>) =>
  ended &&
  reached === real &&
  perPage <= TARGET.maxRequestsPerPage &&
  ownPageFirst >= TARGET.minOwnPageFirstShare * real;
