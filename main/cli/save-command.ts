import type { Command } from 'commander';
import { lstatSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Service } from '../../shared/commands.ts';
import { chunksOfFile, type FileInfo, type FileSource } from '../../shared/files.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { splitEnding } from '../../shared/safe-file-name.ts';
import { expandHome } from '../util/home-path.ts';
import { CRAWL_FILES, refuseOwnFile } from '../util/own-files.ts';
import { define, type CommonOptions } from './command.ts';
import { withCrawl } from './connection.ts';
import { saveUnlessInterrupted } from './export-command.ts';
import { print, tell } from './output.ts';

/** A line for `search` and `why`. */
export function describeFile({ name, type, attachedTo }: FileInfo): string {
  const source = attachedTo && `, attached to ${attachedTo.title ? `"${attachedTo.title}" ` : ''}${attachedTo.url}`;
  return `file ${name}${type ? ` (${type.toUpperCase()})` : ''}${source ?? ''}`;
}

/** The server chose the name, so it never replaces a file: a second `notice.hwp` becomes `notice (2).hwp`. */
function freePath(folder: string, name: string): string {
  const [stem, ending] = splitEnding(name);
  for (let number = CRAWL_FILES.test(name.toLowerCase()) ? 2 : 1; ; number++) {
    const path = join(folder, number === 1 ? name : `${stem} (${number})${ending}`);
    if (!lstatSync(path, { throwIfNoEntry: false })) return path;
  }
}

async function* bytesOf(service: Service, source: FileSource): AsyncGenerator<Buffer> {
  for await (const { text, encoding } of chunksOfFile(service, source)) yield Buffer.from(text, encoding);
}

function checkOut(out: string, isFolder: boolean, urls: string[]): void {
  const refuse = (detail: string): CrawldeckError => new CrawldeckError('bad-input', { field: '--out', detail });
  if (out.trim() === '') throw refuse('it is empty');
  if (!isFolder && (urls.length > 1 || /[/\\]$/.test(out))) throw refuse(`there is no folder ${out}`);
}

export function addSaveCommand(program: Command): void {
  define(program, 'save <url...>', 'save stored files to disk under their names', [
    "save 'https://example.org/download.do?id=7'",
    'save https://example.org/a.hwp https://example.org/b.xlsx --out notices',
  ])
    .option('--out <path>', 'a folder (default: this one), or for one URL a file to write or replace', expandHome)
    .action((urls: string[], options: CommonOptions & { out?: string }) => {
      const { out = '.' } = options;
      const isFolder = statSync(out, { throwIfNoEntry: false })?.isDirectory() === true;
      checkOut(out, isFolder, urls);
      return withCrawl(options, async (service, crawl) => {
        const named: { url: string; name: string }[] = [];
        for (const url of urls) {
          const { saveAs } = await service.inspect({ crawl, url });
          if (saveAs === null) throw new CrawldeckError('not-stored', { url });
          named.push({ url, name: saveAs });
        }
        const saved: { url: string; file: string }[] = [];
        for (const { url, name } of named) {
          const file = resolve(isFolder ? freePath(out, name) : out);
          refuseOwnFile(file);
          await saveUnlessInterrupted(bytesOf(service, { crawl, url }), file);
          saved.push({ url, file });
          // Standard output may be where the file went.
          if (!options.json) tell(`Saved ${file}`);
        }
        print(options, saved, []);
      });
    });
}
