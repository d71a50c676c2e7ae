// An export of many files leaves the service as pieces of those files, or as one ZIP.
import { once } from 'node:events';
import { PassThrough, type Readable } from 'node:stream';

export interface ExportedFile {
  /** Relative, with `/` between its parts. `FileNames` makes safe ones of addresses. */
  path: string;
  /** A large file comes in parts, which are read before the next file is asked for. */
  content: string | Buffer | AsyncIterable<string | Buffer>;
  /** In a ZIP, it is stored as it is: it is compressed already, or must be read at an offset. */
  stored?: boolean;
}

export interface FilePiece {
  path: string;
  bytes: Buffer;
}

type Files = AsyncIterable<ExportedFile>;

async function* partsOf({ content }: ExportedFile): AsyncGenerator<Buffer> {
  for await (const part of typeof content === 'string' || Buffer.isBuffer(content) ? [content] : content)
    yield typeof part === 'string' ? Buffer.from(part) : part;
}

/** Each file begins with an empty piece, so that an empty file is made too. */
export async function* filePieces(files: Files): AsyncGenerator<FilePiece> {
  for await (const file of files) {
    yield { path: file.path, bytes: Buffer.alloc(0) };
    for await (const bytes of partsOf(file)) yield { path: file.path, bytes };
  }
}

/** Reads the files no faster than the ZIP is read. It becomes ZIP64 where its size or the number of files needs that. */
export async function* zipOf(files: Files): AsyncGenerator<Buffer> {
  const zip = new (await import('yazl')).default.ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (error: Error): void => void output.destroy(error);
  async function fill(): Promise<void> {
    for await (const file of files) {
      const entry = new PassThrough();
      zip.addReadStream(entry, file.path, { compress: !file.stored });
      for await (const part of partsOf(file)) if (!entry.write(part)) await once(entry, 'drain');
      await once(entry.end(), 'end');
    }
    zip.end();
  }
  zip.on('error', fail);
  fill().catch(fail);
  yield* output as AsyncIterable<Buffer>;
}
