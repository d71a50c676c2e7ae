import { tokensBeyond } from '../features/tokens.ts';
import { featuresOf, type UrlFeatures } from '../features/url.ts';
import type { TrapDetector } from '../model/detector.ts';

/** Pages with fewer words, such as bare listings, are too slight to be called copies of each other. */
const MIN_COPY_WORDS = 5;

const isAddedTo = (longer: UrlFeatures, url: UrlFeatures): boolean =>
  longer.tokens.length > url.tokens.length && url.tokens.length > 0 && tokensBeyond(url, longer).length === 0;

/** Keeps a page out of the index if it is an earlier one but for clocks, counters and noise. */
export const nearCopies: TrapDetector = {
  name: 'nearCopies',
  setting: 'nearCopies',
  assess(_, { url, content, verdict, observation }, { pages, texts, outbox }) {
    if (!content?.copyOf || content.words < MIN_COPY_WORDS || verdict.exclude?.reason === 'soft-404') return undefined;
    const of = pages.urls.get(content.copyOf);
    if (of === undefined) return undefined;
    if (observation.exactCopyOf !== null || !isAddedTo(featuresOf(of), url))
      return { exclude: { reason: 'near-copy', of } };
    // A page's latest revision may be reached before the page itself, which then takes its place.
    texts.firstWithDigest.set(content.digest, url.id);
    pages.urls.edit(url.id, url.key);
    outbox.findings.nearCopies.push({ key: of, of: url.key });
    return { exclude: null };
  },
};
