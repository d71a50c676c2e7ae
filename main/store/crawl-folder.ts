import { chmodSync, existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, statfsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { CrawldeckError } from '../../shared/problem.ts';
import type { SavedRule } from '../../shared/rules.ts';
import { Access } from '../../shared/settings.ts';
import { CrawlConfig } from '../model/crawl-config.ts';
import { explainWriteError } from '../util/file-errors.ts';
import type { CrawlLocation, WriteLock, WriterAddress } from './crawl-location.ts';
import type { Store, StoreReader } from './interfaces/store.ts';
import { JsonFile } from './json-file.ts';
import type { Library } from './library.ts';
import { openSqliteReader, openSqliteStore } from './sqlite/crawl/sqlite-store.ts';
import { isLocked, lockFile } from './sqlite/file-lock.ts';
import { explainStoreError } from './sqlite/open.ts';

const OWN_FILES = /^\.?(crawl\.db(-wal|-shm|-journal)?|(crawl|access|writer)\.json(\.tmp)?|writer\.lock)$/;
const OWNER_ONLY = 0o600;
/** Longer than another process holds the lock file open just to ask `isLocked`. */
const LOCK_WAIT_MS = 50;

/** One crawl's folder and the files in it. */
export class CrawlFolder implements CrawlLocation {
  readonly path: string;
  private readonly database: string;
  private readonly config: JsonFile<CrawlConfig>;
  private readonly access: JsonFile<Access>;
  private readonly writer: JsonFile<WriterAddress>;

  constructor(path: string) {
    this.path = resolve(path);
    this.database = join(this.path, 'crawl.db');
    this.config = new JsonFile(join(this.path, 'crawl.json'), { version: 1, schema: CrawlConfig });
    this.access = new JsonFile(join(this.path, 'access.json'), { version: 1, schema: Access });
    this.writer = new JsonFile(join(this.path, 'writer.json'), {
      version: 1,
      schema: z.object({ port: z.int(), token: z.string() }),
    });
  }

  get id(): string {
    return this.path;
  }

  get configName(): string {
    return this.config.path;
  }

  holdsCrawl(): boolean {
    return existsSync(this.config.path) || existsSync(this.database);
  }

  configStamp(): string {
    return this.config.stamp;
  }

  storeStamp(): string {
    const stats = statSync(this.database, { throwIfNoEntry: false });
    return `${stats?.ino} ${stats?.birthtimeMs}`;
  }

  /** Also checks that neither crawl.json nor crawl.db is missing. */
  readConfig(): CrawlConfig {
    if (!this.holdsCrawl()) throw new CrawldeckError('no-crawl', { folder: this.path });
    const config = this.config.read();
    if (config && existsSync(this.database)) return config;
    throw new CrawldeckError('file-damaged', {
      file: config ? this.database : this.config.path,
      detail: 'it is missing',
    });
  }

  writeConfig(config: CrawlConfig): void {
    this.config.write(config);
  }

  readAccess(): Access {
    return this.access.read() ?? Access.parse({});
  }

  writeAccess(access: Access): void {
    if (access.sites.length === 0 && access.proxy === null) return rmSync(this.access.path, { force: true });
    this.access.write(access);
    chmodSync(this.access.path, OWNER_ONLY);
  }

  readSharedRules(library: Library): SavedRule[] {
    return library.blacklist();
  }

  /** A folder keeps no copy. */
  async changeSharedRules(): Promise<void> {}

  lock(): WriteLock | null {
    // Checked first, so that no lock file is left in a folder that holds no crawl or a damaged one.
    this.readConfig();
    return this.lockToCreate();
  }

  lockToCreate(): WriteLock | null {
    return lockFile(join(this.path, 'writer.lock'), LOCK_WAIT_MS);
  }

  isLocked(): boolean {
    return isLocked(join(this.path, 'writer.lock'));
  }

  /** The holder of the lock is the only writer, so there is nobody to keep out and no worker to wait for. */
  exclusively<Result>(_: unknown, work: () => Promise<Result>): Promise<Result> {
    return work();
  }

  workers(): [] {
    return [];
  }

  waitForWorkers(): void {}

  openReader(): StoreReader {
    return openSqliteReader(this.database);
  }

  /** The caller must hold the lock. */
  openStore({ create = false } = {}): Store {
    return openSqliteStore(this.database, { create });
  }

  explain(error: unknown): unknown {
    return explainStoreError(error, this.database);
  }

  make(): void {
    try {
      mkdirSync(this.path, { recursive: true });
    } catch (error) {
      const inTheWay = (error as NodeJS.ErrnoException).code === 'EEXIST';
      throw explainWriteError(inTheWay ? new Error('it is a file, not a folder') : error, this.path);
    }
  }

  readWriterAddress(): WriterAddress | null {
    return this.writer.read();
  }

  writeWriterAddress(address: WriterAddress | null): void {
    if (!address) return rmSync(this.writer.path, { force: true });
    this.writer.write(address);
    chmodSync(this.writer.path, OWNER_ONLY);
  }

  diskUsage(): { folderBytes: number; freeDiskBytes: number } {
    const sizes = this.ownFiles().map((file) => statSync(file, { throwIfNoEntry: false })?.size ?? 0);
    const { bavail, bsize } = statfsSync(this.path);
    return { folderBytes: sizes.reduce((sum, size) => sum + size, 0), freeDiskBytes: bavail * bsize };
  }

  /** Deletes the crawl's files except the lock, which the caller holds. */
  clear(): void {
    for (const file of this.ownFiles()) if (!file.endsWith('writer.lock')) rmSync(file, { force: true });
  }

  /** Deletes only what Crawldeck put here, and the folder if nothing else is in it. */
  remove(): void {
    for (const file of this.ownFiles()) rmSync(file, { force: true });
    if (existsSync(this.path) && readdirSync(this.path).length === 0) rmdirSync(this.path);
  }

  private ownFiles(): string[] {
    const names = existsSync(this.path) ? readdirSync(this.path) : [];
    return names.filter((name) => OWN_FILES.test(name)).map((name) => join(this.path, name));
  }
}
