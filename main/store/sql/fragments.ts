import type { Paged } from '../../model/paging.ts';

/** Must stay the condition of the `frontier` index, or neither engine will use that index. */
export const IN_FRONTIER = "state = 'queued' AND blocked_by IS NULL AND not_before >= 0";

/** The state that the operator sees. A blocked URL keeps its own state in the row, so that undo can bring it back. */
export const shownState = (row: string): string => `iif(${row}.blocked_by IS NULL, ${row}.state, 'blocked')`;

/** Takes a list of numbers, bound as one JSON text. */
export const AMONG = 'IN (SELECT value FROM json_each(?))';

export const HOST_ID = '(SELECT id FROM hosts WHERE name = ?)';

/** For states and reason codes. They are written into the SQL, since a placeholder matches no partial index. */
export const oneOf = (codes: readonly string[]): string => `IN (${codes.map((code) => `'${code}'`).join(', ')})`;

export function toJson(value: unknown): string | null {
  return value === null || value === undefined ? null : JSON.stringify(value);
}

export function fromJson<Value>(text: string | null): Value | null {
  return text === null ? null : (JSON.parse(text) as Value);
}

/** Bounds for `key >= ? AND key < ?` that cover every key of an origin. "0" is the character after "/". */
export function originRange(origin: string): [string, string] {
  return [`${origin}/`, `${origin}0`];
}

export function paged<Row extends { id: number }>(rows: Row[], limit: number): Paged<Row> {
  return { rows, next: rows.length < limit ? null : (rows.at(-1)?.id ?? null) };
}
