import { createReadStream } from 'node:fs';
import { CrawldeckError } from '../../shared/problem.ts';
import { systemMessage } from '../util/file-errors.ts';

const MAX_FILE_BYTES = 64 * 2 ** 20;

/** A file that the operator names, or standard input for "-", as the service takes it. */
export async function readInputFile(file: string): Promise<{ base64: string; name: string }> {
  const name = file === '-' ? 'standard input' : file;
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of (file === '-' ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
      if ((bytes += chunk.length) > MAX_FILE_BYTES) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw new CrawldeckError('file-unreadable', { file: name, detail: systemMessage(error) });
  }
  if (bytes > MAX_FILE_BYTES) throw new CrawldeckError('file-too-large', { file: name, maxBytes: MAX_FILE_BYTES });
  return { base64: Buffer.concat(chunks).toString('base64'), name };
}
