// A site adds a word to a page's address for another view of it: `/mail/17/raw`, `/mail/17/thread/`.
import type { Catalog } from '../query/catalog.ts';
import { hasWords } from './page-names.ts';
import type { Showing } from './passage-owner.ts';

const LAST_WORD = /^([^?]+)\/([a-z]+)\/?$/i;
/** A word that ends fewer of a host's addresses may be what one page is called: `/blog/otters`. */
const MIN_ADDRESSES = 12;

function endsManyAddresses({ pages }: Catalog, host: string, ending: string): boolean {
  let count = 0;
  return pages.some((page) => {
    if (page?.host === host) count += [page, ...page.copies].filter(({ key }) => key.endsWith(ending)).length;
    return count >= MIN_ADDRESSES;
  });
}

/** Puts in each view's place the page that it is a view of, if that shows the passage too. */
export function withoutViews(showings: Showing[]): Showing[] {
  const byAddress = new Map(showings.map((each) => [each.candidate.url.key.replace(/\/$/, ''), each]));
  const viewedBy = (showing: Showing): Showing => {
    const { page, url, lookup } = showing.candidate;
    // A thread is served under the address of each of its messages, and all but one of those are copies.
    for (const { key } of [page, ...page.copies]) {
      const [, base = '', word = ''] = LAST_WORD.exec(key) ?? [];
      const viewed = byAddress.get(base);
      if (!viewed || hasWords(showing.title, word.toLowerCase())) continue;
      if (endsManyAddresses(lookup.catalog, url.host, key.slice(base.length))) return viewed;
    }
    return showing;
  };
  return [...new Set(showings.map(viewedBy))];
}
