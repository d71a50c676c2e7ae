import { setImmediate } from 'node:timers/promises';
import type { PartialPage } from '../../model/paging.ts';
import { paged } from './fragments.ts';

export interface IdScan {
  /** The scan starts just past this id. */
  from: number;
  /** The last id to look at. */
  to: number;
  /** How many ids one query covers. Negative to scan towards lower ids. */
  step: number;
  limit: number;
  /** By `performance.now()`. */
  deadline: number;
}

/**
 * Finds a page of rows by a filter that no index serves, such as a substring. It queries one range of ids at a time and
 * yields to the event loop in between, so that a search of a million URLs holds up nothing else.
 */
export async function findInIdRanges<Row extends { id: number }>(
  { from, to, step, limit, deadline }: IdScan,
  read: (after: number, last: number, limit: number) => Promise<Row[]>,
): Promise<PartialPage<Row>> {
  const rows: Row[] = [];
  for (let after = from; ; await setImmediate()) {
    const last = step > 0 ? Math.min(after + step, to) : Math.max(after + step, to);
    rows.push(...(await read(after, last, limit - rows.length)));
    if (rows.length === limit || last === to) return paged(rows, limit);
    if (performance.now() >= deadline) return { rows, next: last, complete: false };
    after = last;
  }
}
