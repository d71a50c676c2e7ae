import { CrawldeckError } from '../../../shared/problem.ts';

const CRAWL_NAME = /^[a-z0-9_]{1,30}$/;

/** A `postgres://` URL, taken apart. */
export interface StoreAddress {
  /** The URL without its password: all that is ever shown or saved. */
  id: string;
  /** For the driver, password included. */
  connectionString: string;
  hasPassword: boolean;
  /** `?crawl=NAME` chooses among several crawls in one database. */
  schema: string;
}

function forDriver(given: URL): string {
  const url = new URL(given);
  // `application_name` is ours to set: an expired worker's connections are found by it.
  url.searchParams.delete('application_name');
  // So that `sslmode` means what it does for psql.
  if (url.searchParams.has('sslmode')) url.searchParams.set('uselibpqcompat', 'true');
  return url.href;
}

export function parseStoreAddress(text: string): StoreAddress {
  const url = URL.parse(text.trim().replace(/^postgres(ql)?:/i, 'postgres:'));
  // An "@" further on belongs to a password that was not escaped, which must not end up in the id.
  if (!url || `${url.pathname}${url.hash}`.includes('@') || url.hash) throw new CrawldeckError('bad-store');
  const crawl = url.searchParams.get('crawl');
  if (crawl !== null && !CRAWL_NAME.test(crawl)) throw new CrawldeckError('bad-store');
  if ([...url.searchParams.keys()].some((name) => name.includes('@'))) throw new CrawldeckError('bad-store');
  const connectionString = forDriver(url);
  const hasPassword = url.password !== '' || url.searchParams.has('password');
  url.password = '';
  url.searchParams.delete('password');
  return {
    id: url.href,
    connectionString,
    hasPassword,
    schema: crawl === null ? 'crawldeck' : `crawldeck_${crawl}`,
  };
}
