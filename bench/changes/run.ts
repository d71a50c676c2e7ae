// npm run bench:changes [-- NAME...] [--verbose] [--max-pages N] [--keep DIR]
// Are planted edits reported, and nothing else? See docs/changes.md.
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { startApplication } from '../traps/apps/application.ts';
import { applications } from '../traps/apps/list.ts';
import { missingFor } from '../traps/apps/measure.ts';
import { scripts, type Script } from './edits.ts';
import { MAX_FALSE_SHARE, measure } from './measure.ts';
import { noisySite, type Design } from './noisy-site.ts';

const options = {
  verbose: { type: 'boolean' },
  seed: { type: 'string', default: '1' },
  'max-pages': { type: 'string' },
  keep: { type: 'string' },
} as const;
const { values, positionals } = parseArgs({ allowPositionals: true, options });

const designs: Record<string, Design> = {
  'board-table': { markup: 'table', views: 'each-fetch', carries: 'page', posts: 150 },
  'board-list': { markup: 'list', views: 'cached-list', carries: 'session', posts: 150 },
  'board-blocks': { markup: 'blocks', views: 'once-a-visit', carries: 'nothing', posts: 150 },
};

const keptIn = (name: string) => values.keep && join(values.keep, name);

async function onGenerated(name: string, design: Design) {
  const site = noisySite(`${name} ${values.seed}`, design);
  const server = createServer((request, response) => {
    const body = site.answer(new URL(request.url!, 'http://site'));
    response.writeHead(body ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const root = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const edit = () => [...site.addPosts(3), ...site.editPosts(), ...site.removePost(), ...site.editFooter()];
  return measure({ root, passNight: site.passNight, edit, keep: keptIn(name) }).finally(() =>
    server.close().closeAllConnections(),
  );
}

async function onApplication(name: string, script: Script) {
  const folder = mkdtempSync(join(tmpdir(), 'crawldeck-application-'));
  // A server that root starts drops its rights.
  chmodSync(folder, 0o755);
  const { root, pages, stop } = await startApplication(applications[name]!, folder);
  try {
    script.before(folder);
    // cgit marks every page noindex and nofollow.
    const ignoreRobots = name === 'cgit' ? ['127.0.0.1'] : [];
    return await measure({
      root,
      ignoreRobots,
      keep: keptIn(name),
      maxPages: Number(values['max-pages'] ?? 0),
      edit: () => script.edit(folder),
      ownPages: pages.map(({ own }) => own),
    });
  } finally {
    stop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

const names = [...Object.keys(designs), ...Object.keys(scripts)];
const rows: Record<string, object> = {};
for (const name of positionals.length > 0 ? positionals : names) {
  if (!names.includes(name)) throw new Error(`Choose from ${names.join(', ')}.`);
  const missing = designs[name] ? [] : missingFor(applications[name]!);
  if (missing.length > 0) {
    console.log(`${name}: skipped, since it needs ${missing.join(', ')}.`);
    continue;
  }
  const result = await (designs[name] ? onGenerated(name, designs[name]) : onApplication(name, scripts[name]!));
  const { pages, planted, missed, quiet, untouched, sideEffects, secondFetches, growth, requests, requestsAgain } =
    result;
  rows[name] = {
    ...{ pages, reported: `${planted.length - missed.length} of ${planted.length}`, 'false, quiet': quiet.length },
    ...{ 'false, edited': untouched.length, 'side effects': sideEffects.length, 'second fetches': secondFetches },
    requests: `${requests}, then ${requestsAgain}`,
    growth: `${Math.round(growth * 100)}%`,
  };
  if (missed.length > 0 || Math.max(quiet.length, untouched.length) >= MAX_FALSE_SHARE * pages) process.exitCode = 1;
  for (const edit of missed) console.log(`${name}: missed ${edit.name} at ${edit.path}`);
  for (const [kind, entries] of Object.entries({ quiet, untouched, ...(values.verbose && { sideEffects }) }))
    for (const { change, url, added, removed } of entries.slice(0, 12))
      console.log(
        `${name}, ${kind}: ${change} ${url}`,
        JSON.stringify([removed.slice(0, 3), added.slice(0, 3)]).slice(0, 330),
      );
}
console.table(rows);
