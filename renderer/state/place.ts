// A place as the fragment of the page's address, such as #/search?crawl=…&q=tides. A fragment is never sent anywhere.
import { screenNames } from '../../shared/bridge.ts';
import { Change, UrlState } from '../../shared/urls.ts';
import type { Place } from './navigation.ts';

export function writePlace({ crawl, screen, params, query, searchOptions, inspected }: Place): string {
  const step = inspected.at(-1);
  const fields = {
    crawl,
    ...params,
    q: query,
    in: searchOptions.allCrawls && 'all',
    site: searchOptions.host,
    lang: searchOptions.language,
    inspect: step?.url,
    of: step?.url && step.crawl !== crawl && step.crawl,
  };
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `#/${screen}?${new URLSearchParams(given)}`;
}

/** Null if the fragment names no screen. A crawl that is not among `crawls` any more gives the list of crawls. */
export function readPlace(fragment: string, crawls: readonly string[]): Place | null {
  const [, name, search] = /^#\/(\w+)\??(.*)$/.exec(fragment) ?? [];
  const screen = [...screenNames, 'library' as const].find((each) => each === name);
  if (!screen) return null;
  const fields = Object.fromEntries(new URLSearchParams(search));
  const known = (wanted: string | undefined): string | null => crawls.find((id) => id === wanted) ?? null;
  const crawl = known(fields.crawl);
  const inspectedCrawl = known(fields.of ?? fields.crawl);
  const { host, pattern, trap } = fields;
  return {
    crawl,
    screen: crawl ? screen : 'library',
    params: {
      host,
      pattern,
      state: UrlState.safeParse(fields.state).data,
      change: Change.safeParse(fields.change).data,
      trap,
    },
    query: fields.q ?? '',
    searchOptions: { allCrawls: fields.in === 'all', host: fields.site ?? '', language: fields.lang ?? '' },
    inspected: fields.inspect && inspectedCrawl ? [{ crawl: inspectedCrawl, url: fields.inspect }] : [],
  };
}
