// Finds the part of a stored body that holds a given byte, so that a video can be sought in without reading all of it.
import { LRUCache } from 'lru-cache';
import { decompress } from '../util/compression.ts';
import type { ReplayViews } from './storage.ts';

/** Every part of a download but the last has this size. Release 0.1.0 wrote parts that were a little larger. */
const PART_BYTES = 2 ** 20;

/** By checksum: where its parts begin, as far as is known. */
type PartStarts = LRUCache<string, number[]>;
/** Two crawls may have cut one file differently. */
const startsByCrawl = new WeakMap<object, PartStarts>();

type Views = Pick<ReplayViews, 'bodyPart'>;

export async function readPart(views: Views, body: string, position: number): Promise<Buffer | null> {
  const packed = await views.bodyPart(body, position);
  return packed && decompress(packed);
}

/** No part is smaller than PART_BYTES, so all have just that size if the last has what then remains. */
async function firstStarts(views: Views, body: string, bytes: number): Promise<number[]> {
  const last = Math.ceil(bytes / PART_BYTES) - 1;
  const isEven = last > 0 && (await readPart(views, body, last))?.length === bytes - last * PART_BYTES;
  return isEven ? Array.from({ length: last + 1 }, (_, position) => position * PART_BYTES) : [0];
}

/** The bytes from `start` to the end of its part. Empty past the end of the body, whose size is `bytes`. */
export async function readFrom(views: Views, body: string, bytes: number, start: number): Promise<Buffer> {
  if (start === 0) return (await readPart(views, body, 0)) ?? Buffer.alloc(0);
  const cache: PartStarts = startsByCrawl.get(views) ?? new LRUCache({ max: 100 });
  const starts = cache.get(body) ?? (await firstStarts(views, body, bytes));
  startsByCrawl.set(views, cache.set(body, starts));
  for (let position = starts.findLastIndex((first) => first <= start); ; position++) {
    const part = await readPart(views, body, position);
    if (!part) return Buffer.alloc(0);
    const first = starts[position] ?? 0;
    starts[position + 1] = first + part.length;
    if (start < first + part.length) return part.subarray(start - first);
  }
}
