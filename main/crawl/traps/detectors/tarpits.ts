import type { Facts } from '../../../../shared/codes/phrases.ts';
import { mix } from '../features/hash.ts';
import { MAX_EXAMINED_LINKS } from '../features/links.ts';
import { sectionOf } from '../features/spaces.ts';
import { tokensBeyond } from '../features/tokens.ts';
import { featuresOf, type UrlFeatures } from '../features/url.ts';
import type { SampleQuota } from '../model/base.ts';
import type { TrapDetector } from '../model/detector.ts';
import type { HostModel } from '../model/host.ts';
import { hasText, type TextPage } from '../model/page.ts';
import { SavedState } from '../state/tables.ts';

const MAX_SECTIONS = 500;
/** The weight of the latest page in each running mean. */
const LATEST_PAGE_SHARE = 1 / 10;
/** Babble has hardly a pair of words that is new. Unlike a template, it shares few of them with any one page. */
const BABBLE = { minOldShare: 0.85, maxSharedWithLast: 0.6 };
/** New links on each page at which a section multiplies. */
const MIN_LINKS_PER_PAGE = 1.5;
/** A real site's links soon meet: more than this share lead to a URL that is already waiting. */
const MAX_MEETING_SHARE = 0.01;
/** Numbers below this are counted off, and a generator that hides its addresses does not count. */
const MIN_RANDOM_NUMBER = 100_000;
/** A real tree that branches at each of this many levels would have millions of pages. */
const FOLLOWED_LEVELS = 24;
/** A generator that answers made-up addresses is exposed meanwhile, and so is not reported as a tarpit as well. */
const PROBE_HEAD_START_PAGES = 12;
/** Times `suspectAfter`: the growth after which a section is flagged, babble or not. */
const FLAG_FACTOR = 4;
/** A URL's rank in the queue is stored in 32 bits. */
const MAX_PENALTY = 2 ** 24;

/** A section whose every page has brought new text and new links into it, since `run` began. */
interface Growth extends SampleQuota {
  run: number;
  links: number;
  meetings: number;
  /** Running means: sampled pairs of words on a page, the old ones among them, and those that the last page had. */
  pairs: number;
  old: number;
  shared: number;
  lastPairs: number[];
  /** `real`: a path through it came to an end. */
  stage: 'watched' | 'held' | 'real';
}

class State extends SavedState {
  readonly sections = this.tables.records<Growth>('sections', MAX_SECTIONS, 800);
  /** The pages that a section grew by. */
  readonly members = this.tables.set('members');
}

const NO_GROWTH = { run: 0, links: 0, meetings: 0, pairs: 0, old: 0, shared: 0, passes: 0, sampled: 0 };
const detectionOf = (section: number): number => mix(section, 4);

const isCounted = (link: UrlFeatures, from: UrlFeatures): boolean =>
  tokensBeyond(link, from).every(({ kind }) => kind === 'number' || kind === 'date') &&
  link.numbers.every((number) => number < MIN_RANDOM_NUMBER);

function addPage(
  growth: Growth,
  { url, content, links, observation }: TextPage,
  onward: number,
  host: HostModel,
): void {
  const { hashes, old } = content.pairs;
  const isWaiting = ({ key }: { key: string }): boolean =>
    !observation.newLinks.has(key) &&
    featuresOf(key).patternId === url.patternId &&
    !host.pages.isFetched(featuresOf(key));
  growth.run++;
  growth.links += onward;
  growth.meetings += links.slice(0, MAX_EXAMINED_LINKS).filter(isWaiting).length;
  const last = new Set(growth.lastPairs);
  const counts = { pairs: hashes.length, old, shared: hashes.filter((hash) => last.has(hash)).length };
  for (const name of ['pairs', 'old', 'shared'] as const)
    growth[name] += LATEST_PAGE_SHARE * (counts[name] - growth[name]);
  growth.lastPairs = hashes;
}

const multiplies = ({ run, links, meetings }: Growth): boolean =>
  links >= MIN_LINKS_PER_PAGE * run && meetings <= 1 + MAX_MEETING_SHARE * links;

const babbles = ({ pairs, old, shared }: Growth): boolean =>
  pairs > 0 && old >= BABBLE.minOldShare * pairs && shared <= BABBLE.maxSharedWithLast * pairs;

function endGrowth(growth: Growth, section: number, host: HostModel): void {
  if (growth.stage === 'held') host.outbox.release(host.group('tarpit', section));
  host.detections.amend(detectionOf(section), { standing: 'released' });
  Object.assign(growth, NO_GROWTH, { stage: growth.stage === 'watched' ? 'watched' : 'real' });
}

/** The growing section that a link stays within, if one of the pages that it grew by holds the link. */
function growthAround(state: State, url: UrlFeatures, from: UrlFeatures | undefined): Growth | undefined {
  if (!from || !state.members.has(from.id) || sectionOf(url) !== sectionOf(from)) return undefined;
  return state.sections.get(sectionOf(url));
}

/**
 * Watches sections that multiply and whose links never meet, which made-up addresses cannot expose if they get 404.
 * One that babbles is held, and a single path is followed down to see whether it ends. Any other is flagged.
 */
export const tarpits: TrapDetector<State> = {
  name: 'tarpits',
  setting: 'generatedSpaces',
  initial: (tables) => new State(tables),
  observe(state, page, host) {
    const { url, parent } = page;
    const section = sectionOf(url);
    const onward = page.newLinks.filter((link) => sectionOf(link) === section && !isCounted(link, url));
    const around = growthAround(state, url, parent?.url);
    if (!parent || !hasText(page) || !page.verdict.isNovel || onward.length === 0) {
      if (around?.run) endGrowth(state.sections.edit(section, around), section, host);
      return;
    }
    const growth = state.sections.edit(section, { ...NO_GROWTH, lastPairs: [], stage: 'watched' });
    if (growth.stage === 'real') return;
    state.members.add(url.id);
    addPage(growth, page, onward.length, host);
    if (!multiplies(growth) && growth.run >= host.settings.suspectAfter) return endGrowth(growth, section, host);
    if (
      growth.stage === 'watched' &&
      growth.run >= host.settings.suspectAfter + PROBE_HEAD_START_PAGES &&
      babbles(growth)
    )
      growth.stage = 'held';
    const next = onward[url.id % onward.length];
    if (next && growth.stage === 'held' && host.pages.samples.has(url.id) && ++growth.sampled < FOLLOWED_LEVELS)
      host.pages.samples.add(next.id);
  },
  judge(state, { url, parent }, host) {
    const { detections, settings } = host;
    const growth = state.sections.size > 0 ? growthAround(state, url, parent?.url) : undefined;
    if (!growth || (growth.stage !== 'held' && growth.run < FLAG_FACTOR * settings.suspectAfter)) return undefined;
    const [section, isHeld] = [sectionOf(url), growth.stage === 'held'];
    const evidence: Facts = isHeld ? { pages: growth.run } : { ceiling: settings.ceiling };
    const kind = isHeld ? 'tarpit' : 'doubtful';
    const record = detections.open(detectionOf(section), kind, parent?.url.key, {
      kind,
      fetched: growth.run,
      evidence,
    });
    detections.report(record, isHeld ? 'held' : 'flagged', detections.addExample(record, url.key));
    if (!isHeld) return undefined;
    const quota = state.sections.edit(section, growth);
    return { reason: 'tarpit', evidence, detection: record.id, group: host.group('tarpit', section), quota };
  },
  /** Grows fourfold as the section doubles, so that it gets a shrinking share of the host's requests. */
  penalty(state, { url, parent }, { settings }) {
    const run = (state.sections.size > 0 && growthAround(state, url, parent?.url)?.run) || 0;
    const flaggedAt = FLAG_FACTOR * settings.suspectAfter;
    return run < flaggedAt ? 0 : Math.min(flaggedAt * 4 ** Math.floor(Math.log2(run / flaggedAt)), MAX_PENALTY);
  },
  idle({ sections }, host) {
    for (const [section, growth] of sections.entries()) {
      if (growth.stage !== 'held' || growth.sampled > 0) continue;
      Object.assign(sections.edit(section, growth), { passes: 1, sampled: 1 });
      host.outbox.release(host.group('tarpit', section), 1);
    }
  },
  heldGroups: ({ sections }, host) =>
    sections.entries().flatMap(([section, { stage }]) => (stage === 'held' ? host.group('tarpit', section) : [])),
};
