// People edit the JSON files. Whatever reading would pass over, the next write would delete, so it is refused instead.
import { validationFacts } from '../../shared/validation.ts';
import { editDistance } from '../search/spelling/edits.ts';
import { isUtf8 } from 'node:buffer';
import type { z } from 'zod';
import type { fileFaults } from '../../shared/codes/file-faults.ts';
import type { Facts } from '../../shared/codes/phrases.ts';
import { CrawldeckError, messageOf } from '../../shared/problem.ts';

type Fields = Record<PropertyKey, unknown>;

/** Strings, each with the colon that makes it a key, and braces. */
const TOKENS = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]/g;
const MAX_MISTYPED_CHARS = 2;

const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const lineAt = (text: string, position: number): number => text.slice(0, position).split('\n').length;
const valueAt = (root: unknown, path: PropertyKey[]): unknown =>
  path.reduce((value, key) => (isFields(value) ? value[key] : undefined), root);

function fault(file: string, cause: keyof typeof fileFaults, facts: Facts): CrawldeckError {
  return new CrawldeckError('file-damaged', { file, cause, ...facts });
}

/** UTF-8, or what a byte order mark names, as Notepad and PowerShell write one. A code page could only be guessed. */
function decode(file: string, bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return bytes.toString('utf16le', 2);
  if (isUtf8(bytes)) return bytes.toString().replace(/^\uFEFF/, '');
  const lines = bytes.toString('latin1').split('\n');
  throw fault(file, 'not-utf-8', { line: lines.findIndex((line) => !isUtf8(Buffer.from(line, 'latin1'))) + 1 });
}

/** Of two keys with one name, `JSON.parse` keeps only the last. */
function refuseRepeatedKeys(file: string, text: string): void {
  const open: Set<string>[] = [];
  for (const { 0: token, 1: quoted, 2: colon, index } of text.matchAll(TOKENS)) {
    if (token === '{') open.push(new Set());
    else if (token === '}') open.pop();
    else if (quoted && colon) {
      const key = quoted.slice(1, -1);
      if (open.at(-1)?.has(key)) throw fault(file, 'repeated-key', { key, line: lineAt(text, index) });
      open.at(-1)?.add(key);
    }
  }
}

export function parseJson(file: string, bytes: Buffer): unknown {
  const text = decode(file, bytes);
  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch (error) {
    // The parser's own message may quote the text around the mistake, and with it a password.
    const position = /at position (\d+)/.exec(messageOf(error))?.[1];
    if (position !== undefined) throw fault(file, 'not-json-at', { line: lineAt(text, Number(position)) });
    throw fault(file, 'not-json', {});
  }
  refuseRepeatedKeys(file, text);
  return content;
}

function resemble(one: string, other: string): boolean {
  // Any two keys as short as `x` and `y` would.
  if (other.length <= MAX_MISTYPED_CHARS) return false;
  return editDistance(one.toLowerCase(), other.toLowerCase(), MAX_MISTYPED_CHARS) <= MAX_MISTYPED_CHARS;
}

/** The path of the first key of `given` that parsing has dropped. */
function droppedKey(given: unknown, parsed: unknown): string[] | undefined {
  if (!isFields(given) || !isFields(parsed)) return undefined;
  for (const key of Object.keys(given)) {
    const rest = Object.hasOwn(parsed, key) ? droppedKey(given[key], parsed[key]) : [];
    if (rest) return [key, ...rest];
  }
  return undefined;
}

function unknownKey(file: string, path: PropertyKey[], known: string[]): CrawldeckError {
  const meant = known.find((key) => resemble(key, String(path.at(-1))));
  const key = path.join('.');
  return meant ? fault(file, 'misspelt-key', { key, meant }) : fault(file, 'unknown-key', { key });
}

/** Parses `given` by a schema, which must account for each of its keys. */
export function parseWhole<Data>(file: string, schema: z.ZodType<Data>, given: unknown): Data {
  const keysAt = (root: unknown, path: PropertyKey[]): string[] => Object.keys(valueAt(root, path) ?? {});
  const { data, error } = schema.safeParse(given);
  if (!error) {
    const dropped = droppedKey(given, data);
    if (dropped) throw unknownKey(file, dropped, keysAt(data, dropped.slice(0, -1)));
    return data;
  }
  const { path = [], ...issue } = error.issues[0] ?? {};
  if ('keys' in issue) {
    // Parsed again without the unknown keys, to learn the known ones from the defaults.
    const without = structuredClone(given);
    for (const key of issue.keys) Reflect.deleteProperty(valueAt(without, path) as Fields, key);
    throw unknownKey(file, [...path, ...issue.keys.slice(0, 1)], keysAt(schema.safeParse(without).data, path));
  }
  if (valueAt(given, path) === undefined) {
    const [parent, name] = [path.slice(0, -1), String(path.at(-1))];
    const typed = keysAt(given, parent).find((key) => resemble(key, name));
    throw typed ? unknownKey(file, [...parent, typed], [name]) : fault(file, 'missing-key', { key: path.join('.') });
  }
  throw new CrawldeckError('file-damaged', {
    ...validationFacts(error),
    field: path.join('.'),
    cause: 'bad-input',
    file,
  });
}
