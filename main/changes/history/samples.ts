// On a noisy site every page differs at each visit, in the same lines of one template. Such differences are stored
// against a sample of their kind, which leaves little more than the values.
import type { ChangeBatch } from '../../model/changes.ts';
import { packDifference } from '../diff/difference.ts';
import type { JudgedPage } from '../judge/page.ts';

/** The sample is stored besides, so it must serve a few. */
const MIN_PAGES_PER_SAMPLE = 4;

const kindOf = ({ lines }: JudgedPage): string => [...new Set(lines.map(({ line }) => line.place))].join();

/** What to store of pages that were just compared. Only noise gets a sample, so no entry depends on another page. */
export function withSamples(pages: JudgedPage[]): ChangeBatch {
  const batch: Required<Pick<ChangeBatch, 'samples' | 'differences'>> = { samples: [], differences: [] };
  const kinds = new Map<string, JudgedPage[]>();
  for (const page of pages) {
    const kind = page.course === 'changed' && !page.isNews ? kindOf(page) : '';
    kinds
      .set(kind, kinds.get(kind) ?? [])
      .get(kind)
      ?.push(page);
  }
  for (const [kind, alike] of kinds) {
    const sample = kind !== '' && alike.length >= MIN_PAGES_PER_SAMPLE ? alike[0]?.change : undefined;
    const sampleId = sample?.afterFetch ?? null;
    if (sample) batch.samples.push({ id: sampleId, urlId: sample.urlId, packed: sample.packed });
    for (const { id, change, difference } of alike) {
      const packed = sample ? packDifference(difference, sample.packed) : change.packed;
      batch.differences.push({ id, afterFetch: change.afterFetch, packed, sampleId });
    }
  }
  return batch;
}
