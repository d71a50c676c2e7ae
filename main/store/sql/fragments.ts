import { REQUESTED_RANK } from '../../model/batch.ts';
import type { Paged } from '../../model/paging.ts';
import { CAPTURED_STATES } from '../../model/records.ts';

/** A URL's place in the queue, which is what the engine reads. Everyone else reads `state`: what we have of the URL. */
export const QUEUE_STATE = 'coalesce(revisit, state)';

/** An assignment to `QUEUE_STATE`, for a URL that is in the queue or claimed from it. */
export const setQueueState = (state: 'queued' | 'fetching'): string =>
  `state = iif(revisit IS NULL, '${state}', state), revisit = iif(revisit IS NULL, revisit, '${state}')`;

/** Says why a URL in the queue waits. `reason` and `evidence` are placeholders or other SQL. */
export const setWaitReason = (reason: string, evidence: string): string => `
  reason = iif(revisit IS NULL, ${reason}, reason), revisit_reason = iif(revisit IS NULL, revisit_reason, ${reason}),
  evidence = iif(revisit IS NULL, ${evidence}, evidence), revisit_evidence = iif(revisit IS NULL, revisit_evidence, ${evidence})`;

/** Whether the row has a result for a verdict to keep. A failure counts only in a recrawl: `retry` forgets it. */
export const hasResult = (row: string): string =>
  `(${row}.state ${oneOf(CAPTURED_STATES)} OR ${row}.revisit IS NOT NULL)`;

/** Must stay the condition of the `frontier` index, or neither engine will use that index. */
export const IN_FRONTIER = `${QUEUE_STATE} = 'queued' AND blocked_by IS NULL AND not_before >= 0`;

/** `limit` is a placeholder. A page that the operator asked for may lie at any depth. */
export const withinDepth = (limit: string, row = 'urls'): string =>
  `(${row}.depth <= ${limit} OR ${row}.rank <= ${REQUESTED_RANK})`;

/** The state that the operator sees. A blocked URL keeps its own state in the row, so that undo can bring it back. */
export const shownState = (row: string): string => `iif(${row}.blocked_by IS NULL, ${row}.state, 'blocked')`;

/** Takes a list of numbers, bound as one JSON text. */
export const AMONG = 'IN (SELECT value FROM json_each(?))';

/** The notes that make up `Notes`, which are read at every status. */
export const SMALL_NOTES = "notes WHERE (name < 'undo:' OR name >= 'undo;') AND name NOT LIKE 'links:%'";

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
