import type { UrlUpdate } from '../../model/batch.ts';
import { keepsResult } from '../../model/effects.ts';
import { CAPTURED_STATES } from '../../model/records.ts';
import { REVISIT_FIELDS, stateIn, VERDICT_FIELDS, type EarlierValues, type UrlFields } from '../../model/snapshots.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';
import type { ActionRecord } from './history.ts';

/** About 4 MB of ids. Undo leaves further URLs to the rules, and to the detectors when the crawl next reaches them. */
const MAX_REMEMBERED_URLS = 500_000;

export type Field = keyof UrlFields;

/** Whether an update may overwrite something that the rules cannot give back. They queue a URL again by themselves. */
export function needsRecord({ verdict, expectedState, rank, role }: UrlUpdate): boolean {
  if (rank !== undefined || role !== undefined) return true;
  return verdict !== undefined && (expectedState !== 'queued' || verdict.keepsResult === false);
}

/** The sets of fields that an update overwrites. */
export function overwrittenBy({ verdict, rank, role }: UrlUpdate, url: UrlFields): (readonly Field[])[] {
  const fields: (readonly Field[])[] = [];
  const hasResult = url.revisit !== null || CAPTURED_STATES.includes(url.state);
  if (verdict) fields.push(hasResult && keepsResult(verdict) ? REVISIT_FIELDS : VERDICT_FIELDS);
  if (rank !== undefined) fields.push(['rank']);
  if (role !== undefined) fields.push(['role']);
  return fields;
}

/** Collects what URLs were like before an action changed them. */
export class EarlierValuesBuilder {
  private readonly groups = new Map<string, EarlierValues>();
  private size = 0;

  add(id: number, url: Partial<UrlFields>, fields: readonly Field[]): void {
    if (this.size++ >= MAX_REMEMBERED_URLS) return;
    const values = Object.fromEntries(fields.map((field) => [field, url[field]]));
    const key = JSON.stringify(values);
    const group: EarlierValues = this.groups.get(key) ?? { values, ids: [] };
    this.groups.set(key, group);
    group.ids.push(id);
  }

  /** In the order to restore them in: where an action changed a URL twice, the first record must be the last written. */
  get all(): EarlierValues[] {
    return [...this.groups.values()].reverse();
  }
}

export async function hasRunSince({ store }: CrawlWriter, record: ActionRecord): Promise<boolean> {
  const { phase, elapsedMs } = await store.views.notes();
  return phase === 'running' || elapsedMs !== record.elapsedMs;
}

/**
 * What may be written back. A detector's hold is left out if the detector may have let that group go since: nothing would
 * release the URL again. The detectors judge such a URL anew before its request.
 */
export async function restorable(writer: CrawlWriter, record: ActionRecord): Promise<EarlierValues[]> {
  if (record.earlier.length === 0 || !(await hasRunSince(writer, record))) return record.earlier;
  const detections = await writer.store.views.detections();
  const holding = new Set(detections.filter(({ standing }) => standing === 'held').map(({ id }) => id));
  return record.earlier.filter(({ values }) => !values.group || holding.has(values.detection ?? ''));
}

/** Returns how many URLs got their state back. To be called within a row job. */
export async function restoreUrls({ store }: CrawlWriter, earlier: EarlierValues[], since: number): Promise<number> {
  let urls = 0;
  for (const group of earlier) {
    const restored = await store.frontier.restore(group, since);
    if (stateIn(group.values) !== undefined) urls += restored;
  }
  return urls;
}
