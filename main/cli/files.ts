import { createReadStream } from 'node:fs';
import type { Service } from '../../shared/commands.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import type { ParsedList, SavedRule } from '../../shared/rules.ts';
import { systemMessage } from '../util/file-errors.ts';

const MAX_FILE_BYTES = 64 * 2 ** 20;
const MAX_LISTED_LINES = 10;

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

/** A list is used whole or not at all: half a blacklist would let through what the operator meant to keep out. */
export function entriesOf({ entries, problems }: ParsedList): ParsedList['entries'] {
  const [first, ...others] = problems;
  if (!first) return entries;
  const error = CrawldeckError.from(first);
  const lines = others.slice(0, MAX_LISTED_LINES).map(({ facts }) => facts.line);
  if (others.length > 0)
    error.message += ` (Also line${others.length > 1 ? 's' : ''} ${lines.join(', ')}${others.length > lines.length ? ' and more' : ''}.)`;
  throw error;
}

/** The rules of a file and of presets. */
export async function rulesOf(service: Service, file?: string, presetNames: string[] = []): Promise<SavedRule[]> {
  const entries = file === undefined ? [] : entriesOf(await service.readRules(await readInputFile(file)));
  const presets = presetNames.length > 0 ? await service.listPresets({}) : [];
  const preset = (text: string): SavedRule[] => {
    const found = presets.find(({ name }) => name === text);
    if (!found) throw new CrawldeckError('no-such-preset', { text, names: presets.map(({ name }) => name).join(', ') });
    return found.rules;
  };
  return [...entries.map(({ text, note }) => ({ rule: text, note })), ...presetNames.flatMap(preset)];
}
