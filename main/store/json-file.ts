import { LowSync, type SyncAdapter } from 'lowdb';
import { readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { z } from 'zod';
import { CrawldeckError } from '../../shared/problem.ts';
import { explainWriteError, systemMessage } from '../util/file-errors.ts';
import { replaceFile } from '../util/replace-file.ts';
import { parseJson, parseWhole } from './json-checks.ts';

const OWNER_ONLY = 0o600;

interface JsonFormat<Data> {
  version: number;
  schema: z.ZodType<Data>;
  /** Only its owner may read the file. */
  secret?: boolean;
}

/** In place of lowdb's own, which takes any bytes for UTF-8, syncs nothing, and gives up at the first failed rename. */
class CheckedAdapter<Data extends object> implements SyncAdapter<Data | null> {
  constructor(
    private readonly file: string,
    private readonly format: JsonFormat<Data>,
  ) {}

  read(): Data | null {
    const { file, format } = this;
    const bytes = this.readBytes();
    if (!bytes) return null;
    const { version, ...rest } = (parseJson(file, bytes) ?? {}) as { version?: unknown };
    if (typeof version !== 'number') throw new CrawldeckError('file-damaged', { file, detail: 'it has no version' });
    if (version > format.version)
      throw new CrawldeckError('newer-format', { file, found: version, supported: format.version });
    return parseWhole(file, format.schema, rest);
  }

  write(data: Data | null): void {
    const { version, secret } = this.format;
    try {
      replaceFile(this.file, `${JSON.stringify({ version, ...data }, null, 2)}\n`, secret ? OWNER_ONLY : undefined);
    } catch (error) {
      throw explainWriteError(error, dirname(this.file));
    }
  }

  private readBytes(): Buffer | null {
    try {
      return readFileSync(this.file);
    } catch (error) {
      if (/^(ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? '')) return null;
      throw new CrawldeckError('file-unreadable', { file: this.file, detail: systemMessage(error) });
    }
  }
}

/** A small, versioned lowdb file. People may edit it, so it is read afresh each time. A damaged or newer one throws. */
export class JsonFile<Data extends object> {
  private readonly db: LowSync<Data | null>;

  constructor(
    readonly path: string,
    format: JsonFormat<Data>,
  ) {
    this.db = new LowSync(new CheckedAdapter(path, format), null);
  }

  /** Changes whenever the file does; empty if there is none. */
  get stamp(): string {
    const stats = statSync(this.path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : '';
  }

  /** Null if there is no file. */
  read(): Data | null {
    this.db.data = null;
    this.db.read();
    return this.db.data;
  }

  write(data: Data): void {
    this.db.data = data;
    this.db.write();
  }
}
