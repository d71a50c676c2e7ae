// `npm run bench:audit [-- --keep DIR] [NAME...]`: the dead links of the real sites, beside lychee's and linkchecker's.
// With --keep, the crawls and the peers' answers stay in DIR and are not made again.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Report } from '../../shared/report.ts';
import { crawldeck } from '../sites/measure.ts';
import { ONLY_LOOPBACK, serveRealSites, type RealSite } from '../support/real-sites.ts';
import { inScratch } from '../support/timed.ts';
import { linkchecker, lychee, type DeadLink } from './peers.ts';

const DEAD_KINDS = ['broken-links', 'broken-assets', 'dead-fragments', 'mistyped-links'];
const MAX_LISTED = 12;

async function kept<Value>(file: string, make: () => Promise<Value>): Promise<Value> {
  if (!existsSync(file)) writeFileSync(file, JSON.stringify(await make()));
  return JSON.parse(readFileSync(file, 'utf8'));
}

async function ours(site: RealSite, data: string): Promise<string[]> {
  const rules = `${data}-blacklist.txt`;
  writeFileSync(rules, ONLY_LOOPBACK);
  const options = ['--data', data, '--delay', '0', '--assets', 'check', '--blacklist', rules];
  if (!existsSync(data)) await crawldeck('crawl', site.root, ...options);
  const { sections } = await crawldeck<Report>('report', '--data', data, '--limit', '100000');
  console.log(`\n${site.name}: ${sections.flatMap(({ kind, total }) => (total ? `${kind} ${total}` : [])).join(', ')}`);
  const dead = sections.filter(({ kind }) => DEAD_KINDS.includes(kind)).flatMap(({ findings }) => findings);
  // A kept crawl was made on another port.
  return dead.map(({ url }) => url.replace(/^http:\/\/127\.0\.0\.1:\d+/, ''));
}

function printOnly(name: string, targets: Set<string>, others: Set<string>) {
  const only = [...targets].filter((target) => !others.has(target)).sort();
  console.log(`  only ${name}: ${only.length}`);
  for (const target of only.slice(0, MAX_LISTED)) console.log(`    ${target}`);
}

async function compare(site: RealSite, folder: string) {
  mkdirSync(folder, { recursive: true });
  const found = new Set(await ours(site, join(folder, 'crawl')));
  for (const peer of [lychee, linkchecker]) {
    const links: DeadLink[] = await kept(join(folder, `${peer.name}.json`), () => peer(site, folder));
    const targets = new Set(links.map(({ target }) => target));
    console.log(`${peer.name} ${targets.size}, Crawldeck ${found.size}`);
    printOnly(peer.name, targets, found);
    printOnly('Crawldeck', found, targets);
  }
}

const { values, positionals: names } = parseArgs({ options: { keep: { type: 'string' } }, allowPositionals: true });
const { sites, close } = await serveRealSites();
try {
  for (const site of sites.filter(({ name }) => names.length === 0 || names.includes(name)))
    await (values.keep ? compare(site, join(values.keep, site.name)) : inScratch((folder) => compare(site, folder)));
} finally {
  await close();
}
