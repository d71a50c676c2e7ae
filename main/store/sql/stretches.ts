import { setImmediate as breathe } from 'node:timers/promises';
import type { Found } from '../../model/paging.ts';
import { paged } from './fragments.ts';

export interface Pass {
  /** The id to begin beyond. */
  from: number;
  /** The last id to look at. */
  to: number;
  /** How many ids one query covers. Negative for a pass towards lower ids. */
  stride: number;
  limit: number;
  /** By `performance.now()`. */
  deadline: number;
}

/** Looks for a page of rows that no index leads to, a stretch of ids at a time, and lets all else run in between. */
export async function findInStretches<Row extends { id: number }>(
  { from, to, stride, limit, deadline }: Pass,
  read: (beyond: number, last: number, limit: number) => Promise<Row[]>,
): Promise<Found<Row>> {
  const rows: Row[] = [];
  for (let beyond = from; ; await breathe()) {
    const last = stride > 0 ? Math.min(beyond + stride, to) : Math.max(beyond + stride, to);
    rows.push(...(await read(beyond, last, limit - rows.length)));
    if (rows.length === limit || last === to) return paged(rows, limit);
    if (performance.now() >= deadline) return { rows, next: last, complete: false };
    beyond = last;
  }
}
