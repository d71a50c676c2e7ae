import { isStoreAddress } from '../../shared/cluster.ts';
import { resolveTypedPath } from '../util/home-path.ts';
import { CrawlDatabase } from './crawl-database.ts';
import { CrawlFolder } from './crawl-folder.ts';
import { parseStoreAddress } from './postgres/address.ts';

/** Finds a crawl's location by its id, or by the path or address that was typed. Passwords stay in memory here. */
export class Locations {
  private readonly databases = new Map<string, CrawlDatabase>();
  /** Databases that were opened again with another password. A run may still be using them. */
  private readonly replaced: CrawlDatabase[] = [];

  of(crawl: string): CrawlFolder | CrawlDatabase {
    return isStoreAddress(crawl) ? this.database(crawl) : new CrawlFolder(resolveTypedPath(crawl));
  }

  database(text: string): CrawlDatabase {
    const address = parseStoreAddress(text);
    const known = this.databases.get(address.id);
    if (known && (!address.hasPassword || address.connectionString === known.address.connectionString)) return known;
    if (known) this.replaced.push(known);
    const database = new CrawlDatabase(address);
    this.databases.set(address.id, database);
    return database;
  }

  /** The addresses of all known databases with their passwords, for another thread's `Locations`. */
  addresses(): string[] {
    return [...this.databases.values()].map(({ address }) => address.connectionString);
  }

  async close(): Promise<void> {
    await Promise.all([...this.databases.values(), ...this.replaced].map((database) => database.close()));
  }
}
