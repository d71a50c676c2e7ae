// What archiving, importing, reporting and rendering cost. It fails if an export or an import takes over 300 MB.
// `npm run bench:archive [-- site|file|records|render|replay]`
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createWriteStream, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { readWarc } from '../../test/support/warc.ts';
import { ONLY_LOOPBACK, serveRealSites } from '../support/real-sites.ts';
import { crawldeckCommand, inScratch, rounded, timed } from '../support/timed.ts';
import { manyRecords } from './many-records.ts';
import { replay } from './replay.ts';

const FILE_MIB = 1024;
const MAX_PEAK_MB = 300;
const RENDERED_PAGES = 60;

async function measure(step: string, ...args: string[]) {
  const { seconds, cpuSeconds, peakMb } = await timed(crawldeckCommand(...args));
  console.log(`${step}: ${rounded(seconds)} s, ${rounded(cpuSeconds)} s of CPU, ${Math.round(peakMb)} MB at most`);
  if (!/^(?:export|import)$/.test(args[0]!) || peakMb <= MAX_PEAK_MB) return;
  console.log(`That is more than ${MAX_PEAK_MB} MB.`);
  process.exitCode = 1;
}

async function serving(listener: RequestListener, work: (root: string) => Promise<void>) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  await work(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`).finally(() => server.close());
}

async function site(folder: string) {
  const { sites, close } = await serveRealSites();
  const [rules, warc, data] = [join(folder, 'rules'), join(folder, 'site.warc.gz'), `--data=${join(folder, 'crawl')}`];
  writeFileSync(rules, ONLY_LOOPBACK);
  const options = ['--assets=save', '--delay=0', `--blacklist=${rules}`, data];
  await measure('Archive the Python docs', 'crawl', sites[0]!.root, ...options).finally(close);
  await measure('Report', 'report', data);
  await measure('Export the WARC', 'export', 'warc', `--out=${warc}`, data);
  console.log(`warcio verified ${(await readWarc(warc)).length} records in ${rounded(statSync(warc).size / 1e6)} MB`);
  await measure('Import the WARC', 'import', warc, `${data}-imported`);
}

function file(folder: string) {
  const mebibyte = randomBytes(2 ** 20);
  const data = `--data=${join(folder, 'crawl')}`;
  const listener: RequestListener = ({ url }, response) => {
    if (url !== '/') return void response.writeHead(404).end();
    void pipeline(Array<Buffer>(FILE_MIB).fill(mebibyte), response.writeHead(200, { 'content-type': 'video/mp4' }));
  };
  return serving(listener, async (root) => {
    await measure(`Save a file of ${FILE_MIB} MiB`, 'crawl', root, '--assets=save', data);
    const wacz = join(folder, 'file.wacz');
    await measure('Export its WACZ', 'export', 'wacz', `--out=${wacz}`, data);
    rmSync(join(folder, 'crawl'), { recursive: true });
    await measure('Import that', 'import', wacz, data);
  });
}

async function records(folder: string) {
  const [warc, data] = [join(folder, 'records.warc.gz'), `--data=${join(folder, 'crawl')}`];
  const { count, bytes } = manyRecords(FILE_MIB * 2 ** 20);
  await pipeline(bytes, createWriteStream(warc));
  await measure(
    `Import ${count} pages and images, of ${Math.round(statSync(warc).size / 2 ** 20)} MiB`,
    'import',
    warc,
    data,
  );
  rmSync(warc);
  await measure('Export their WACZ', 'export', 'wacz', `--out=${join(folder, 'records.wacz')}`, data);
}

/** Time and memory are the crawler's; Electron's processes are not counted. */
function render(folder: string) {
  let asked = 0;
  const links = Array.from({ length: RENDERED_PAGES - 1 }, (_, n) => `<a href="/${n}">${n}</a>`).join(' ');
  const shell = `<body><script>fetch('/text' + location.pathname).then((r) => r.text()).then((html) => (document.body.innerHTML = html))</script>`;
  const listener: RequestListener = ({ url = '' }, response) => {
    const words = randomBytes(300).toString('hex').replace(/\d+/g, ' ');
    response.writeHead(url === '/robots.txt' ? 404 : 200, { 'content-type': 'text/html' });
    response.end(url.startsWith('/text') ? (asked++, `<p>${words}</p>${links}`) : shell);
  };
  return serving(listener, async (root) => {
    await measure('Render', 'crawl', root, '--render=auto', '--delay=0', `--data=${join(folder, 'crawl')}`);
    console.log(`${asked} pages were rendered, of ${RENDERED_PAGES}`);
  });
}

const chosen = process.argv.slice(2);
for (const part of [site, file, records, render, replay])
  if (chosen.length === 0 || chosen.includes(part.name)) await inScratch(part);
