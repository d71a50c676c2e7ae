// The latest actions of a crawl, kept in its store so that any process can undo them.
import type { Action, ActionSummary } from '../../../shared/actions.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import type { EarlierValues } from '../../model/snapshots.ts';
import type { StoreViews } from '../../store/interfaces/store.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';

const FORMAT_VERSION = 1;
export const MAX_UNDOABLE_ACTIONS = 50;

export interface ActionRecord extends Action {
  /** What the rules alone cannot give back, such as the detector's verdict on a URL that was allowed. */
  earlier: EarlierValues[];
  /** The crawl's running time and its admission digest before the action. */
  elapsedMs: number;
  admission: string;
}

interface HistoryIndex {
  version: number;
  lastId: number;
  /** Newest first. */
  actions: ActionSummary[];
}

/** A record takes the place of the one that has just become too old. */
const slotOf = (id: number) => `undo:${id % MAX_UNDOABLE_ACTIONS}` as const;

async function readIndex(views: StoreViews, crawl: string): Promise<HistoryIndex> {
  const index = (await views.undoNote('undo:index')) as HistoryIndex | null;
  if (index && index.version > FORMAT_VERSION)
    throw new CrawldeckError('newer-format', { file: crawl, found: index.version, supported: FORMAT_VERSION });
  return index ?? { version: FORMAT_VERSION, lastId: 0, actions: [] };
}

/** Newest first. */
export async function listActions(views: StoreViews, crawl: string): Promise<ActionSummary[]> {
  return (await readIndex(views, crawl)).actions;
}

/** The latest action that passes the test. */
export async function findAction(
  { store, id }: CrawlWriter,
  test: (action: ActionSummary) => boolean,
): Promise<ActionRecord | undefined> {
  const found = (await listActions(store.views, id)).find(test);
  return found && ((await store.views.undoNote(slotOf(found.id))) as ActionRecord);
}

function editIndex<Result>(writer: CrawlWriter, work: (index: HistoryIndex) => Promise<Result>): Promise<Result> {
  return writer.exclusively(async () => work(await readIndex(writer.store.views, writer.id)));
}

/** Returns the action's id. */
export function addAction(writer: CrawlWriter, record: Omit<ActionRecord, 'id'>): Promise<number> {
  return editIndex(writer, async (index) => {
    const id = index.lastId + 1;
    const { name, subject, at } = record;
    const kept = index.actions.filter((action) => action.id > id - MAX_UNDOABLE_ACTIONS);
    const actions = [{ id, name, subject, at }, ...kept];
    await writer.write({ notes: { 'undo:index': { ...index, lastId: id, actions }, [slotOf(id)]: { ...record, id } } });
    return id;
  });
}

/** Does nothing if the action has been undone meanwhile. */
export function updateAction(writer: CrawlWriter, record: ActionRecord): Promise<void> {
  return editIndex(writer, async ({ actions }) => {
    if (actions.some(({ id }) => id === record.id)) await writer.write({ notes: { [slotOf(record.id)]: record } });
  });
}

export function forgetAction(writer: CrawlWriter, id: number): Promise<void> {
  return editIndex(writer, async (index) => {
    const actions = index.actions.filter((action) => action.id !== id);
    if (actions.length < index.actions.length)
      await writer.write({ notes: { [slotOf(id)]: null, 'undo:index': { ...index, actions } } });
  });
}

export function forgetAllActions(writer: CrawlWriter): Promise<void> {
  return editIndex(writer, async (index) => {
    const emptied = Array.from({ length: MAX_UNDOABLE_ACTIONS }, (_, id) => [slotOf(id), null] as const);
    await writer.write({ notes: { ...Object.fromEntries(emptied), 'undo:index': { ...index, actions: [] } } });
  });
}
