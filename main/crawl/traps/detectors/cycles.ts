import type { TrapKind } from '../../../../shared/codes/traps.ts';
import { shapeOf } from '../../../url/shapes.ts';
import { hashText, mix } from '../features/hash.ts';
import { listingOf, stemOf } from '../features/links.ts';
import type { Token, UrlFeatures } from '../features/url.ts';
import type { TrapDetector } from '../model/detector.ts';
import type { HostModel } from '../model/host.ts';
import type { FetchedPage } from '../model/page.ts';
import type { Content } from '../model/texts.ts';

/** Bounds the work on a very deep address. A link to a parent folder seldom climbs further. */
const MAX_COMPARED_FOLDERS = 12;
/** A block with this many words is a sentence, which a bare folder listing does not have. */
const MIN_PROSE_WORDS = 4;

/** The ids of the addresses above this one, with and without their last slash. A query leads no deeper. */
function ancestorsOf({ key, origin }: UrlFeatures): number[] {
  const cuts = [...key.slice(0, -1).matchAll(/\/|%2F/g)]
    .filter(({ index }) => index >= origin.length && key[index + 1] !== '?' && key[index + 1] !== '&')
    .slice(-MAX_COMPARED_FOLDERS);
  return cuts.flatMap((cut) => [key.slice(0, cut.index), key.slice(0, cut.index + cut[0].length)]).map(hashText);
}

/** A hash of a page's words, without numbers and echoes of its address. */
const wordingOf = ({ fingerprints }: Content): number => fingerprints.outline.reduce(mix, 1);

/** A parameter keeps its parent's value and gets more, `trail=home.a.b`, or comes again with the next number, `x2=`. */
function growsParameter({ url, parent }: FetchedPage): boolean {
  const grows = (old: Token, { slot, value }: Token): boolean => {
    if (old.slot !== slot) return shapeOf(old.slot) === shapeOf(slot) && !parent?.url.key.includes(`${slot}=`);
    const added = old.value !== '' && value.includes(old.value) ? value.replace(old.value, '') : '';
    return !/,|%2C/.test(value) && /[a-z]/i.test(added.replace(/%\w\w/g, ''));
  };
  return url.tokens.some((token) => !token.inPath && parent?.url.tokens.some((old) => grows(old, token)));
}

/** Whether a page shows what a folder above it showed, or grows its query for nothing. Remembers what it shows. */
function repeatsAncestor(page: FetchedPage, content: Content, { texts: { shown } }: HostModel): boolean {
  const { url, newLinks } = page;
  const { fingerprints, fresh } = content;
  if (newLinks.length === 0 && fresh.all > 0) return false;
  const listing = listingOf(page);
  const digests = [content.digest, listing, url.key.endsWith('/') ? fingerprints.shortText : 0].filter(Boolean);
  if (newLinks.length > 0) {
    for (const digest of [...digests, wordingOf(content), fingerprints.outline[0] ?? 0]) shown.add(mix(url.id, digest));
    if (listing) shown.add(mix(hashText(stemOf(url.key)), listing));
  }
  // Bare listings read the same at every level too, so it takes a page with text of its own to come again.
  if (content.source && fresh.all === 0 && growsParameter(page)) return true;
  return ancestorsOf(url).some((id) => digests.some((digest) => shown.has(mix(id, digest))));
}

/** In a catch-all even a file's name gets the one page; a cycle of folders has bare listings, or files of their own. */
function kindOfCycle(page: FetchedPage, { texts: { shown } }: HostModel): TrapKind {
  const { url, parent, content, links } = page;
  if (url.repeats === 'query' || growsParameter(page)) return 'growing-query';
  if (!parent || !content?.fingerprints.bodyWords.some((words) => words >= MIN_PROSE_WORDS)) return 'folder-cycle';
  const listsFiles = url.key.endsWith('/') && links.some(({ key }) => key.startsWith(url.key) && /\.\w+$/.test(key));
  const digests = [wordingOf(content), content.fingerprints.shortText];
  return !listsFiles && digests.some((digest) => shown.has(mix(parent.url.id, digest))) ? 'catch-all' : 'folder-cycle';
}

/** Marks pages that go round in a cycle, such as `/sub/sub/sub/`. The `yield` detector gives those a small budget. */
export const cycles: TrapDetector = {
  name: 'cycles',
  setting: 'cycles',
  assess(_, page, host) {
    const { url, content, verdict } = page;
    const repeats = content !== null && repeatsAncestor(page, content, host);
    const staysInCycle = page.inCycle && (!verdict.isDistinct || content?.source || page.newLinks.length === 0);
    const cycle = !verdict.isNovel && (repeats || url.repeats || staysInCycle) ? kindOfCycle(page, host) : null;
    return { cycle, leadsIntoCycle: repeats || cycle !== null };
  },
  beforeFetch(_, { inCycle, cluster }, { clusters }) {
    // The budget is so small that requests in flight must count.
    if (inCycle && cluster) clusters.edit(cluster.id).cycleRun++;
  },
};
