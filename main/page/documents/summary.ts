// The summary stream of a compound file: a property set, as in [MS-OLEPS].
import { decodeBody } from '../decode.ts';
import type { Compound } from './compound.ts';
import type { Metadata } from './text.ts';

const Property = { codePage: 1, title: 2, subject: 3, keywords: 5, created: 12, saved: 13 };
const Type = { bytes: 30, utf16: 31, time: 64 };
const FIRST_SET_OFFSET = 44;
const MAX_PROPERTIES = 100;
const MS_FROM_1601_TO_1970 = 11_644_473_600_000;
const UNICODE_PAGES: Record<number, string> = { 1200: 'utf-16le', 65001: 'utf-8' };

/** An unknown code page is left to detection. */
export function decodeCodePage(bytes: Uint8Array, page: number): string {
  const label = UNICODE_PAGES[page] ?? (page >= 932 && page <= 950 ? `cp${page}` : `windows-${page}`);
  return decodeBody(bytes, `text/plain; charset=${label}`).text;
}

function readProperties(stream: Buffer): Metadata {
  const set = stream.subarray(stream.readUInt32LE(FIRST_SET_OFFSET));
  const values = new Map<number, Buffer>();
  for (let index = 1; index <= Math.min(set.readUInt32LE(4), MAX_PROPERTIES); index++) {
    values.set(set.readUInt32LE(8 * index), set.subarray(set.readUInt32LE(8 * index + 4)));
  }
  const codePage = values.get(Property.codePage)?.readUInt16LE(4) ?? 0;
  const read = (id: number): string => {
    const value = values.get(id);
    const type = value?.readUInt16LE(0);
    if (value && type === Type.utf16) return value.toString('utf16le', 8, 8 + 2 * value.readUInt32LE(4));
    if (value && type === Type.bytes) return decodeCodePage(value.subarray(8, 8 + value.readUInt32LE(4)), codePage);
    const ms = value && type === Type.time ? Number(value.readBigUInt64LE(4) / 10_000n) - MS_FROM_1601_TO_1970 : 0;
    return ms > 0 ? new Date(ms).toISOString() : '';
  };
  return {
    title: read(Property.title),
    description: read(Property.subject),
    keywords: read(Property.keywords),
    modified: read(Property.saved),
    created: read(Property.created),
  };
}

/** A document is worth reading without its summary, so a missing or damaged one is empty. */
export function readSummary(file: Compound, stream: string): Metadata {
  try {
    return readProperties(file.read(stream));
  } catch {
    return {};
  }
}
