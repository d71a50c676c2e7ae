import type { Paged } from '../../model/paging.ts';

/** Matches the `frontier` index. */
export const IN_FRONTIER = "state = 'queued' AND blocked_by IS NULL AND not_before >= 0";

/** A page stays indexed while it waits for a revisit. */
export const IS_INDEXED = "(state = 'indexed' OR earlier ->> 'state' = 'indexed')";

/** A blocked URL keeps its own state underneath, which is all that undo needs. */
export const shownState = (row: string): string => `iif(${row}.blocked_by IS NULL, ${row}.state, 'blocked')`;

/** For a list of numbers bound as JSON. */
export const AMONG = 'IN (SELECT value FROM json_each(?))';

export const HOST_ID = '(SELECT id FROM hosts WHERE name = ?)';

export function toJson(value: unknown): string | null {
  return value === null || value === undefined ? null : JSON.stringify(value);
}

export function fromJson<Value>(text: string | null): Value | null {
  return text === null ? null : (JSON.parse(text) as Value);
}

/** Bounds for `key >= ? AND key < ?` that take every key of an origin: "0" follows "/". */
export function originRange(origin: string): [string, string] {
  return [`${origin}/`, `${origin}0`];
}

export function paged<Row extends { id: number }>(rows: Row[], limit: number): Paged<Row> {
  return { rows, next: rows.length < limit ? null : (rows.at(-1)?.id ?? null) };
}
