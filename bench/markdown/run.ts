// What the exports keep of real pages. `npm run bench:markdown [-- --every N] [--missed] [articles|MANUAL...]`
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { convert, templateOfPages } from '../../test/page/content/reading.ts';
import { REAL_SITES } from '../support/real-sites.ts';
import { rounded } from '../support/timed.ts';
import { HALVES, readArticles } from './articles.ts';
import { keptOf } from './manuals.ts';
import { scorePages } from './scores.ts';

const MIN_F1 = 0.94;
const MIN_KEPT_SHARE = 0.99;
const SAMPLE_PAGES = 20;

const options = { every: { type: 'string', default: '1' }, missed: { type: 'boolean' } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const isChosen = (name: string) => positionals.length === 0 || positionals.includes(name);
const everyNth = (files: string[], step: number) => files.filter((_, at) => at % step === 0);

async function measureArticles() {
  const table: Record<string, object> = {};
  for (const half of HALVES) {
    const pages = [];
    for await (const page of readArticles(half)) pages.push(page);
    for (const form of ['text', 'markdown'] as const) {
      const { precision, recall, f1 } = scorePages(pages.map((page) => ({ found: page[form], wanted: page.wanted })));
      table[`${half}, ${form}`] = {
        pages: pages.length,
        precision: rounded(precision, 3),
        recall: rounded(recall, 3),
        F1: rounded(f1, 3),
      };
      if (f1 < MIN_F1) process.exitCode = 1;
    }
  }
  console.table(table);
}

async function measureManual(name: string, folder: string) {
  const all = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.html'))
    .sort();
  const read = (file: string) => readFileSync(join(folder, file), 'utf8');
  const template = templateOfPages(everyNth(all, Math.ceil(all.length / SAMPLE_PAGES)).map(read));
  const files = everyNth(all, Number(values.every));
  const totals = new Map<string, [kept: number, all: number]>();
  for (const file of files) {
    const html = read(file);
    const { text, markdown } = await convert(html, { template, url: `http://127.0.0.1/${file}` });
    const tell = (kind: string, part: string) =>
      values.missed && console.error(name, file, kind, JSON.stringify(part.slice(0, 100)));
    for (const [kind, [kept, whole]] of Object.entries(keptOf(name, html, text, markdown, tell))) {
      const [keptBefore, wholeBefore] = totals.get(kind) ?? [0, 0];
      totals.set(kind, [keptBefore + kept, wholeBefore + whole]);
    }
  }
  console.log(`${name}: ${files.length} of ${all.length} pages`);
  console.table(
    [...totals].map(([kind, [kept, whole]]) => ({ kind, kept, of: whole, '%': rounded((100 * kept) / whole, 2) })),
  );
  if ([...totals].some(([kind, [kept, whole]]) => kind !== 'own' && kept < MIN_KEPT_SHARE * whole))
    process.exitCode = 1;
}

if (isChosen('articles')) await measureArticles();
for (const { name, folder } of REAL_SITES) if (isChosen(name)) await measureManual(name, folder);
