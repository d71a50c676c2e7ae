// lychee and linkchecker, each kept to the loopback server of one site.
import { execFile } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import Papa from 'papaparse';
import type { RealSite } from '../support/real-sites.ts';

/** A dead address, with its fragment if only that is dead, and a page that holds it. The site's root is cut off. */
export interface DeadLink {
  target: string;
  page: string;
}

/** Both exit with a status other than 0 when they have found something. */
async function outputOf(program: string, args: string[], foundStatus: number): Promise<string> {
  const run = promisify(execFile)(program, args, { maxBuffer: 2 ** 30 });
  return (await run.catch((error) => (error.code === foundStatus ? error : Promise.reject(error)))).stdout;
}

export const pathIn = ({ root }: RealSite, url: string) => url.replace(root, '/');
const patternOf = ({ root }: RealSite) => root.replaceAll('.', '\\.');

/** lychee does not crawl, so it is given the address of every HTML file. */
export async function lychee(site: RealSite, scratch: string): Promise<DeadLink[]> {
  const files = readdirSync(site.folder, { recursive: true, encoding: 'utf8' }).filter((file) => /\.html$/.test(file));
  const list = join(scratch, 'pages.txt');
  writeFileSync(list, files.map((file) => site.root + file).join('\n'));
  const args = [
    ...['--files-from', list, '--include', `^${patternOf(site)}`, '--exclude', '.*', '--include-fragments'],
    ...['--host-request-interval', '0ms', '--max-concurrency', '4', '--timeout', '300', '--max-retries', '0'],
    ...['--no-progress', '--format', 'json'],
  ];
  const errors: Record<string, { url: string }[]> = JSON.parse(await outputOf('lychee', args, 2)).error_map;
  return Object.entries(errors).flatMap(([page, links]) =>
    links.map(({ url }) => ({ target: pathIn(site, url), page: pathIn(site, page) })),
  );
}

/** Without its AnchorCheck plugin, which downloads and parses a page again for each fragment that leads into it. */
export async function linkchecker(site: RealSite, scratch: string): Promise<DeadLink[]> {
  const settings = join(scratch, 'linkcheckerrc');
  writeFileSync(settings, '[checking]\nmaxrequestspersecond=10000\nthreads=2\nmaxfilesizeparse=10000000\n');
  const args = [
    ...['--config', settings, '--ignore-url', `^(?!${patternOf(site)})`],
    ...['--no-status', '--no-warnings', '--output', 'csv', site.root],
  ];
  const options = { header: true, delimiter: ';', comments: '#', skipEmptyLines: true };
  const { data } = Papa.parse<Record<string, string>>(await outputOf('linkchecker', args, 1), options);
  return data
    .filter(({ valid }) => valid === 'False')
    .map(({ url, urlname, parentname }) => ({
      target: pathIn(site, url || urlname!),
      page: pathIn(site, parentname!),
    }));
}
