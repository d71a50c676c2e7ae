import { listDetectors } from '../../../main/crawl/traps/detectors/list.ts';
import { fingerprintsOf } from '../../../main/crawl/traps/features/fingerprints.ts';
import type { Candidate, Observation } from '../../../main/crawl/traps/model/boundary.ts';
import { createDetectors } from '../../../main/crawl/traps/pipeline.ts';
import { parseHtml } from '../../../main/page/html/parse-html.ts';
import { TrapSettings } from '../../../shared/trap-settings.ts';

/** Detectors that find these blobs in their store, with the hosts already loaded. */
export async function detectorsOver(
  saved: Map<string, Uint8Array>,
  hostnames: string[],
  { settings = {}, list = listDetectors() } = {},
) {
  const loadState = async (prefix: string) => new Map([...saved].filter(([name]) => name.startsWith(prefix)));
  const detectors = createDetectors({ settings: TrapSettings.parse(settings), loadState }, list);
  for (const hostname of hostnames) await detectors.load(hostname);
  return detectors;
}

export const candidateAt = (key: string): Candidate => ({ key, depth: 1, referrer: null, lineage: null, penalty: 0 });

/** A fetch that gave this HTML. */
export function observationOf(key: string, html: string): Observation {
  const parsed = parseHtml(html, { url: key });
  const page = { ...parsed, checksum: key, fingerprints: fingerprintsOf(parsed, key) };
  const response = { status: 200, headers: [], failure: null, redirect: null };
  return { ...candidateAt(key), ...response, page, newLinks: new Set(), exactCopyOf: null, revisit: false };
}
