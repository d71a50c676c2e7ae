import { LowSync } from 'lowdb';
import { DataFileSync } from 'lowdb/node';
import { closeSync, fsyncSync, openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { z } from 'zod';
import { CrawldeckError, messageOf } from '../../shared/problem.ts';
import { explainWriteError, systemMessage } from '../util/file-errors.ts';

interface JsonFormat<Data> {
  version: number;
  schema: z.ZodType<Data>;
}

/** A small, versioned lowdb file. People may edit it, so it is read afresh each time. A damaged or newer one throws. */
export class JsonFile<Data extends object> {
  private readonly db: LowSync<unknown>;

  constructor(
    readonly path: string,
    private readonly format: JsonFormat<Data>,
  ) {
    const adapter = new DataFileSync<unknown>(path, {
      // Notepad puts a byte order mark first.
      parse: (text) => ({ content: JSON.parse(text.replace(/^\uFEFF/, '')) as unknown }),
      stringify: (data) => `${JSON.stringify(data, null, 2)}\n`,
    });
    this.db = new LowSync(adapter, null);
  }

  /** Changes whenever the file does; empty if there is none. */
  get stamp(): string {
    const stats = statSync(this.path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : '';
  }

  /** Null if there is no file. */
  read(): Data | null {
    const found = this.parse();
    if (!found) return null;
    const { version, ...rest } = (found.content ?? {}) as { version?: unknown };
    if (typeof version !== 'number') throw this.damaged('it has no version');
    if (version > this.format.version) {
      throw new CrawldeckError('newer-format', { file: this.path, found: version, supported: this.format.version });
    }
    const { data, error } = this.format.schema.safeParse(rest);
    if (!error) return data;
    throw this.damaged(error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`)[0] ?? '');
  }

  write(data: Data): void {
    try {
      this.db.data = { version: this.format.version, ...data };
      this.db.write();
      // lowdb renames a new file into place but does not sync it.
      const descriptor = openSync(this.path, 'r+');
      fsyncSync(descriptor);
      closeSync(descriptor);
    } catch (error) {
      throw explainWriteError(error, dirname(this.path));
    }
  }

  private parse(): { content: unknown } | null {
    try {
      this.db.data = null;
      this.db.read();
      return this.db.data as { content: unknown } | null;
    } catch (error) {
      if (error instanceof SyntaxError) throw this.damaged(messageOf(error).replace(/\s+/g, ' '));
      if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return null;
      throw new CrawldeckError('file-unreadable', { file: this.path, detail: systemMessage(error) });
    }
  }

  private damaged(detail: string): CrawldeckError {
    return new CrawldeckError('file-damaged', { file: this.path, detail });
  }
}
