import { resolve } from 'node:path';
import { isStoreAddress } from '../../shared/cluster.ts';
import { CrawlDatabase } from './crawl-database.ts';
import { CrawlFolder } from './crawl-folder.ts';
import type { CrawlHome } from './crawl-home.ts';
import { parseStoreAddress } from './postgres/address.ts';

/** Finds a crawl's home by its id, or by what the operator typed for it. A database's password is kept here, in memory only. */
export class Homes {
  private readonly databases = new Map<string, CrawlDatabase>();
  /** Those opened with another password, which something may still be using. */
  private readonly replaced: CrawlDatabase[] = [];

  idOf(location: string): string {
    return isStoreAddress(location) ? this.database(location).id : resolve(location);
  }

  of(location: string): CrawlHome {
    return isStoreAddress(location) ? this.database(location) : new CrawlFolder(location);
  }

  database(location: string): CrawlDatabase {
    const address = parseStoreAddress(location);
    const known = this.databases.get(address.id);
    if (known && (!address.hasPassword || address.connectionString === known.address.connectionString)) return known;
    if (known) this.replaced.push(known);
    const database = new CrawlDatabase(address);
    this.databases.set(address.id, database);
    return database;
  }

  /** With their passwords, for another thread's `Homes`. */
  addresses(): string[] {
    return [...this.databases.values()].map(({ address }) => address.connectionString);
  }

  async close(): Promise<void> {
    await Promise.all([...this.databases.values(), ...this.replaced].map((database) => database.close()));
  }
}
