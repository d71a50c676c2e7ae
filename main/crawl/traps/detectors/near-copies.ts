import type { TrapDetector } from '../model/detector.ts';

/** Pages with fewer words, such as bare listings, are too slight to be called copies of each other. */
const MIN_COPY_WORDS = 5;

/** Keeps a page out of the index if it is an earlier one but for clocks, counters and noise. */
export const nearCopies: TrapDetector = {
  name: 'nearCopies',
  setting: 'nearCopies',
  assess(_, { content, verdict }, { pages }) {
    if (!content?.copyOf || content.words < MIN_COPY_WORDS || verdict.exclude?.reason === 'soft-404') return undefined;
    const of = pages.urls.get(content.copyOf);
    return of === undefined ? undefined : { exclude: { reason: 'near-copy', of } };
  },
};
