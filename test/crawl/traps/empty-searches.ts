import { hashText } from '../../../main/crawl/traps/features/hash.ts';
import type { UrlFeatures } from '../../../main/crawl/traps/features/url.ts';
import type { TrapDetector } from '../../../main/crawl/traps/model/detector.ts';
import { SavedState } from '../../../main/crawl/traps/state/tables.ts';

/** One search may find nothing by chance; five show that the site's search is not worth crawling. */
const MAX_EMPTY_SEARCHES = 5;
const DETECTION = hashText('empty-searches');

class State extends SavedState {
  /** Of a pattern: its searches that brought nothing new. */
  readonly empty = this.tables.counter('empty');
}

const isSearch = (url: UrlFeatures): boolean => url.parameters.some(([name]) => name === 'q');

/** Holds `?q=` searches once several have brought nothing new. */
export const emptySearches: TrapDetector<State> = {
  name: 'emptySearches',
  initial: (tables) => new State(tables),
  observe(state, { url, verdict }) {
    if (isSearch(url) && !verdict.isNovel) state.empty.increment(url.patternId);
  },
  judge(state, { url, parent }, { detections }) {
    const fetched = state.empty.get(url.patternId);
    if (fetched < MAX_EMPTY_SEARCHES) return undefined;
    const evidence = { barren: fetched };
    const record = detections.open(DETECTION, 'barren', parent?.url.key, { fetched, evidence });
    detections.reportHeld(record, url.key);
    return { reason: 'barren', evidence, detection: DETECTION };
  },
};
