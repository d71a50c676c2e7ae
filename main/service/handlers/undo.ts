import type { Handlers } from '../input/handler-table.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import { listActions } from '../undo/history.ts';
import { undoAction } from '../undo/undo.ts';

export function undoHandlers(context: ServiceContext): Handlers<'undo' | 'listActions'> {
  const { writers, readers } = context;
  return {
    undo: (input) => writers.command('undo', input, (writer) => undoAction(context, writer, input.action)),
    listActions: ({ crawl }) => readers.read(crawl, ({ views }) => listActions(views, crawl)),
  };
}
