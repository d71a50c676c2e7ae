import type { ReindexProgress } from '../../shared/events.ts';
import { CLEAR_LINE, count, isLiveTerminal, tell } from './output.ts';

/** A small crawl is done before there is anything to say. */
const FIRST_LINE_AFTER_MS = 1000;
const PLAIN_LINE_EVERY_MS = 5000;

/** Says why a command waits: one line that is rewritten on a terminal; elsewhere, a plain line now and then. */
export function reindexDisplay(now = () => performance.now()): (progress: ReindexProgress) => void {
  const live = isLiveTerminal();
  let dueAt = Infinity;
  return ({ done, total, finished }) => {
    if (done === 0) dueAt = now() + FIRST_LINE_AFTER_MS;
    if (now() < dueAt) return;
    const line = `Updating the search index, once: ${done.toLocaleString('en')} of ${count(total, 'page')}`;
    if (live) process.stderr.write(CLEAR_LINE + (finished ? '' : line));
    else if (!finished) {
      dueAt = now() + PLAIN_LINE_EVERY_MS;
      tell(line);
    }
  };
}
