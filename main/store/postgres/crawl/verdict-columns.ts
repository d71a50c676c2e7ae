// How visits and updates write a verdict. Both send their rows as a table called `given`, to change `urls u`.
import { endsRevisit, isLogged, keepsResult } from '../../../model/effects.ts';
import type { Verdict } from '../../../model/records.ts';
import { hasResult, toJson } from '../../sql/fragments.ts';
import type { Columns } from '../dialect.ts';

/** The columns of `given` that `SET_VERDICT` and `LOG_VERDICTS` need. */
export const GIVEN_VERDICT: Columns<{ verdict?: Verdict }> = {
  state: ['text', ({ verdict }) => verdict?.state],
  reason: ['text', ({ verdict }) => verdict?.reason],
  evidence: ['text', ({ verdict }) => toJson(verdict?.evidence)],
  hold_group: ['text', ({ verdict }) => verdict?.group],
  detection_id: ['text', ({ verdict }) => verdict?.detection],
  keeps_result: ['boolean', ({ verdict }) => verdict && keepsResult(verdict)],
  ends_revisit: ['boolean', ({ verdict }) => verdict && endsRevisit(verdict)],
  is_logged: ['boolean', ({ verdict }) => verdict && isLogged(verdict)],
};

/** The assignments of an UPDATE, one for each column. */
export const setEach = (columns: readonly string[], value: (column: string) => string): string =>
  columns.map((column) => `${column} = ${value(column)}`).join(', ');

/** The verdict goes to the URL's revisit, and its result stays. */
export const IS_ABOUT_REVISIT = `(keeps_result AND ${hasResult('u')})`;

const setResultOrRevisit = (column: string, revisitColumn: string): string => `
  ${column} = iif(given.state IS NULL OR ${IS_ABOUT_REVISIT}, u.${column}, given.${column}),
  ${revisitColumn} = CASE WHEN ${IS_ABOUT_REVISIT} THEN given.${column} WHEN ends_revisit THEN NULL ELSE u.${revisitColumn} END`;

/** Gives `u` the verdict of `given`, where that has one. */
export const SET_VERDICT = [
  setResultOrRevisit('state', 'revisit'),
  setResultOrRevisit('reason', 'revisit_reason'),
  setResultOrRevisit('evidence', 'revisit_evidence'),
  setEach(['hold_group', 'detection_id'], (column) => `iif(given.state IS NULL, u.${column}, given.${column})`),
].join(', ');

/** Logs the verdicts of the rows in `changed`. Its placeholder takes the time. */
export const LOG_VERDICTS = `
  INSERT INTO log (at, kind, code, url_id, reason, facts) SELECT ?, 'decision', state, id, reason, evidence FROM changed
  WHERE is_logged`;
