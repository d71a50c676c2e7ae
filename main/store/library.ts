import { existsSync, mkdirSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { z } from 'zod';
import { isStoreAddress } from '../../shared/cluster.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import type { SavedRule } from '../../shared/rules.ts';
import { defaultPreferences, Preferences } from '../../shared/settings.ts';
import { RuleList } from '../model/crawl-config.ts';
import { explainWriteError } from '../util/file-errors.ts';
import { JsonFile } from './json-file.ts';
import { lockFile } from './sqlite/file-lock.ts';

const Folders = z.array(z.string()).default([]);
/** `crawls`: oldest first, relative to the library where they lie in it. `running`: crawls under way, listed or not. */
const Catalogue = z.object({ crawls: Folders, running: Folders });
const LOCK_WAIT_MS = 5000;

/** The user's list of crawls, preferences and blacklist for all crawls. Any number of processes share it. */
export class Library {
  private readonly catalogue: JsonFile<z.infer<typeof Catalogue>>;
  private readonly preferencesFile: JsonFile<Partial<Preferences>>;
  private readonly blacklistFile: JsonFile<{ rules: SavedRule[] }>;

  constructor(readonly folder: string) {
    this.catalogue = new JsonFile(join(folder, 'library.json'), { version: 1, schema: Catalogue });
    this.preferencesFile = new JsonFile(join(folder, 'preferences.json'), {
      version: 2,
      schema: Preferences.partial(),
    });
    this.blacklistFile = new JsonFile(join(folder, 'blacklist.json'), {
      version: 1,
      schema: z.object({ rules: RuleList }),
    });
  }

  /** Newest first. */
  crawls(): string[] {
    return (this.catalogue.read()?.crawls ?? [])
      .map((entry) => (isStoreAddress(entry) ? entry : resolve(this.folder, entry)))
      .reverse();
  }

  running(): string[] {
    return this.catalogue.read()?.running ?? [];
  }

  setListed(folder: string, listed: boolean): void {
    if (isStoreAddress(folder)) return this.setMember('crawls', folder, listed);
    const inside = relative(this.folder, folder);
    this.setMember('crawls', inside.startsWith('..') || isAbsolute(inside) ? folder : inside, listed);
  }

  setRunning(folder: string, running: boolean): void {
    this.setMember('running', folder, running);
  }

  /** Makes an empty folder for a crawl of this name. */
  newFolder(name: string): string {
    const slug = name.replace(/[^\p{L}\p{N}.]+/gu, '-').slice(0, 40);
    const stem = join(this.folder, 'crawls', `${new Date().toISOString().slice(0, 10)}-${slug}`.replace(/[-.]+$/, ''));
    return this.locked(() => {
      let folder = stem;
      for (let n = 2; existsSync(folder); n++) folder = `${stem}-${n}`;
      mkdirSync(folder, { recursive: true });
      return folder;
    });
  }

  preferences(): Preferences {
    return { ...defaultPreferences, ...this.preferencesFile.read() };
  }

  changePreferences(change: Partial<Preferences>): void {
    this.locked(() => this.preferencesFile.write({ ...this.preferences(), ...change }));
  }

  blacklist(): SavedRule[] {
    return this.blacklistFile.read()?.rules ?? [];
  }

  get blacklistStamp(): string {
    return existsSync(this.blacklistFile.path) ? this.blacklistFile.stamp : '';
  }

  changeBlacklist(change: (rules: SavedRule[]) => SavedRule[]): void {
    this.locked(() => this.blacklistFile.write({ rules: change(this.blacklist()) }));
  }

  private setMember(list: 'crawls' | 'running', entry: string, member: boolean): void {
    if ((this.catalogue.read()?.[list].includes(entry) ?? false) === member) return;
    this.locked(() => {
      const catalogue = this.catalogue.read() ?? Catalogue.parse({});
      const others = catalogue[list].filter((other) => other !== entry);
      this.catalogue.write({ ...catalogue, [list]: member ? [...others, entry] : others });
    });
  }

  private locked<Result>(work: () => Result): Result {
    try {
      mkdirSync(this.folder, { recursive: true });
      const lock = lockFile(join(this.folder, 'library.lock'), LOCK_WAIT_MS);
      if (!lock)
        throw new CrawldeckError('folder-unwritable', {
          folder: this.folder,
          detail: 'another process keeps it locked',
        });
      try {
        return work();
      } finally {
        lock.release();
      }
    } catch (error) {
      throw explainWriteError(error, this.folder);
    }
  }
}
