import { CRAWL_FILES } from '../util/own-files.ts';
import { backUpFile, modeOf, type Backup } from '../util/replace-file.ts';
import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, statfsSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { CrawldeckError } from '../../shared/problem.ts';
import type { SavedRule } from '../../shared/rules.ts';
import { Access } from '../../shared/settings.ts';
import { CrawlConfig } from '../model/crawl-config.ts';
import { MAX_COOKIE_SITES, SavedCookies } from '../model/saved-cookies.ts';
import { explainWriteError } from '../util/file-errors.ts';
import type { CrawlLocation, WriteLock, WriterAddress } from './crawl-location.ts';
import type { Store, StoreReader } from './interfaces/store.ts';
import { JsonFile } from './json-file.ts';
import type { Library } from './library.ts';
import { readParts, writeParts } from './parts-file.ts';
import { openSqliteReader, openSqliteStore } from './sqlite/crawl/sqlite-store.ts';
import { isLocked, lockFile } from './sqlite/file-lock.ts';
import { explainStoreError } from './sqlite/open.ts';

/** Longer than another process holds the lock file open just to ask `isLocked`. */
const LOCK_WAIT_MS = 50;

/** One crawl's folder and the files in it. */
export class CrawlFolder implements CrawlLocation {
  readonly path: string;
  private readonly database: string;
  /** An empty file that marks a crawl as being made. While it is there, the folder holds no crawl. */
  private readonly unfinishedMark: string;
  private readonly config: JsonFile<CrawlConfig>;
  private readonly access: JsonFile<Access>;
  private readonly cookies: JsonFile<{ sites: SavedCookies[] }>;
  private readonly writer: JsonFile<WriterAddress>;

  constructor(path: string) {
    this.path = resolve(path);
    this.database = join(this.path, 'crawl.db');
    this.unfinishedMark = join(this.path, '.crawl.new');
    this.config = new JsonFile(join(this.path, 'crawl.json'), { version: 2, schema: CrawlConfig });
    this.access = new JsonFile(join(this.path, 'access.json'), { version: 2, schema: Access, secret: true });
    this.cookies = new JsonFile(join(this.path, 'site-cookies.json'), {
      version: 1,
      schema: z.object({ sites: z.array(SavedCookies) }),
      secret: true,
    });
    this.writer = new JsonFile(join(this.path, 'writer.json'), {
      version: 1,
      schema: z.object({ port: z.int(), token: z.string() }),
      secret: true,
    });
  }

  get id(): string {
    return this.path;
  }

  get configName(): string {
    return this.config.path;
  }

  holdsCrawl(): boolean {
    return (existsSync(this.config.path) || existsSync(this.database)) && !existsSync(this.unfinishedMark);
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
    if (access.sites.length === 0 && access.proxy === null && !access.signIns)
      return rmSync(this.access.path, { force: true });
    this.access.write(access);
  }

  readCookies(site?: string): SavedCookies[] {
    return (this.cookies.read()?.sites ?? []).filter((saved) => site === undefined || saved.site === site);
  }

  writeCookies(changed: SavedCookies[]): void {
    const replaced = new Set(changed.map(({ site }) => site));
    const kept = this.readCookies().filter(({ site }) => !replaced.has(site));
    const sites = [...kept, ...changed.filter(({ cookies }) => cookies.length > 0)].slice(-MAX_COOKIE_SITES);
    if (sites.length === 0) rmSync(this.cookies.path, { force: true });
    else this.cookies.write({ sites });
  }

  readReportCache(): Promise<Uint8Array[]> {
    return readParts(join(this.path, 'report.cache'));
  }

  writeReportCache(parts: Uint8Array[]): Promise<void> {
    return writeParts(join(this.path, 'report.cache'), parts, modeOf(this.database));
  }

  backUpSetup(): Backup {
    const backups: Backup[] = [];
    const discard = (): void => backups.forEach((backup) => backup.discard());
    try {
      for (const { path } of [this.config, this.access]) backups.push(backUpFile(path));
    } catch (error) {
      discard();
      throw explainWriteError(error, this.path);
    }
    return { restore: () => backups.forEach((backup) => backup.restore()), discard };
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
  openStore(): Store {
    return openSqliteStore(this.database, { create: false });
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
  }

  diskUsage(): { folderBytes: number; freeDiskBytes: number } {
    const sizes = this.ownFiles().map((file) => statSync(file, { throwIfNoEntry: false })?.size ?? 0);
    const { bavail, bsize } = statfsSync(this.path);
    return { folderBytes: sizes.reduce((sum, size) => sum + size, 0), freeDiskBytes: bavail * bsize };
  }

  /** Throws if a file that a crawl would replace is not Crawldeck's, as a project's own access.json. */
  checkForOthersFiles(): void {
    for (const file of [this.access, this.writer]) {
      try {
        file.read();
      } catch {
        throw new CrawldeckError('file-in-the-way', { file: file.path });
      }
    }
  }

  /** Makes a crawl in place of whatever one is here. It begins to exist with the last step. The caller holds the lock. */
  async create(config: CrawlConfig, access: Access): Promise<void> {
    try {
      writeFileSync(this.unfinishedMark, '');
      for (const file of this.ownFiles())
        if (file !== this.unfinishedMark && !file.endsWith('writer.lock')) rmSync(file, { force: true });
      await openSqliteStore(this.database, { create: true }).close();
      this.writeConfig(config);
      this.writeAccess(access);
      rmSync(this.unfinishedMark);
    } catch (error) {
      throw explainWriteError(this.explain(error), this.path);
    }
  }

  /** Deletes the crawl's files. crawl.json goes late, so that a deletion that is cut short can be repeated. */
  clear(): void {
    const isLast = (file: string): number =>
      Number(file === this.config.path) + 2 * Number(file === this.unfinishedMark);
    for (const file of this.ownFiles().sort((a, b) => isLast(a) - isLast(b))) rmSync(file, { force: true });
  }

  /** Deletes only what Crawldeck put here, and the folder if nothing else is in it. */
  remove(): void {
    this.clear();
    if (existsSync(this.path) && readdirSync(this.path).length === 0) rmdirSync(this.path);
  }

  private ownFiles(): string[] {
    const names = existsSync(this.path) ? readdirSync(this.path) : [];
    return names.filter((name) => CRAWL_FILES.test(name)).map((name) => join(this.path, name));
  }
}
