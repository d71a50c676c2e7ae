// Rows of the table of pages are selected by their positions in a listing, since most are never loaded.
import type { Service } from './commands.ts';
import type { SavedRule } from './rules.ts';

const ROWS_PER_REQUEST = 5000;

/** The addresses of the rows at these positions, in the listing's order. */
export async function addressesOf(
  service: Pick<Service, 'listPages'>,
  crawl: string,
  listing: number,
  positions: Iterable<number>,
): Promise<string[]> {
  const wanted = [...positions].sort((one, other) => one - other);
  const urls: string[] = [];
  for (let at = 0; at < wanted.length; at += ROWS_PER_REQUEST) {
    const some = wanted.slice(at, at + ROWS_PER_REQUEST);
    const { rows } = await service.listPages({ crawl, listing, positions: some, columns: [] });
    urls.push(...rows.map(({ url }) => url));
  }
  return urls;
}

export const blockRules = (urls: string[]): SavedRule[] => urls.map((url) => ({ rule: `exact:${url}`, note: '' }));
