// `npm run bench [-- python|postgresql|handbook|hosts|politeness... --rounds N --peers A,B]`: speed beside other crawlers.
import { parseArgs } from 'node:util';
import { serveGeneratedWeb } from '../support/generated-web.ts';
import { htmlPages, serveRealSites } from '../support/real-sites.ts';
import { rounded } from '../support/timed.ts';
import { compareCrawlers } from './compare.ts';
import { measurePoliteness } from './politeness.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '3' },
    peers: { type: 'string', default: 'Crawlee,Scrapy,Scrapy-tuned,spider-rs,wget2' },
  },
});
const wanted = (name: string) => positionals.length === 0 || positionals.includes(name);
const names = ['Crawldeck', ...values.peers.split(',').filter(Boolean)];
const rounds = Number(values.rounds);

async function compareOnRealSites() {
  const { sites, close } = await serveRealSites();
  const total = { storedBytes: 0, htmlBytes: 0 };
  const describeSize = ({ storedBytes, htmlBytes }: typeof total) =>
    `${rounded(storedBytes / 1e6)} MB stored for ${rounded(htmlBytes / 1e6)} MB of HTML (${Math.round((100 * storedBytes) / htmlBytes)}%)`;
  try {
    for (const site of sites.filter(({ name }) => wanted(name))) {
      const takePages = () => {
        const pages = htmlPages(site.requests());
        site.clearLog();
        return pages;
      };
      const size = await compareCrawlers(
        { name: site.name, roots: [site.root], concurrency: 16, takePages },
        names,
        rounds,
      );
      console.log(describeSize(size));
      total.storedBytes += size.storedBytes;
      total.htmlBytes += size.htmlBytes;
    }
    if (total.htmlBytes > 0) console.log(`\nTogether: ${describeSize(total)}`);
  } finally {
    await close();
  }
}

async function compareOnManyHosts() {
  const web = await serveGeneratedWeb({ hosts: 100, pagesPerHost: 50, answerMs: () => 50 });
  const takePages = () =>
    new Map(web.log.splice(0).flatMap(({ host, path, status }) => (status === 200 ? [[`${host}${path}`, 0]] : [])));
  try {
    await compareCrawlers(
      { name: '100 hosts that answer in 50 ms', roots: web.roots, concurrency: 64, takePages },
      names,
      rounds,
    );
  } finally {
    await web.close();
  }
}

await compareOnRealSites();
if (wanted('hosts')) await compareOnManyHosts();
if (wanted('politeness')) await measurePoliteness();
