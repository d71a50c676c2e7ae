// Runs the parser and the detectors on a generated site, with a queue in place of the engine and no sockets or store.
// It is several times quicker than a crawl and repeats exactly, so it suits trying many seeds.
import { FeedSampler, isCommentsFeed } from '../../main/crawl/admission/feeds.ts';
import { MAX_REDIRECTS } from '../../main/crawl/admission/rules.ts';
import { claimsBetweenReviews } from '../../main/crawl/engine/queue-review.ts';
import { actionOf } from '../../main/crawl/rules/action-links.ts';
import { fingerprintsOf } from '../../main/crawl/traps/features/fingerprints.ts';
import type { Detectors, Judgement, Observation } from '../../main/crawl/traps/model/boundary.ts';
import { createDetectors } from '../../main/crawl/traps/pipeline.ts';
import { FRONT_RANK } from '../../main/model/batch.ts';
import { UnreadError } from '../../main/page/documents/unread.ts';
import { parseBody } from '../../main/page/formats/parse-body.ts';
import { toAddress } from '../../main/url/canonical.ts';
import { checksumOf } from '../../main/util/compression.ts';
import type { Detection } from '../../shared/rules.ts';
import { TrapSettings } from '../../shared/trap-settings.ts';
import type { HeaderList } from '../../shared/urls.ts';
import { headersOf, runawayAt } from './crawl.ts';
import { logDecisions } from './decision-log.ts';
import type { Site } from './sites.ts';

const HOST = '127.0.0.1';
const MAX_IN_FLIGHT = 3;

interface Entry {
  key: string;
  href: string;
  depth: number;
  rank: number;
  hops: number;
  referrer: string | null;
  lineage: string | null;
  state: 'queued' | 'held' | 'done';
  group?: string;
  /** A page announces it as its feed, so no detector judges it. */
  isFeed?: boolean;
}

const newDetectors = () => createDetectors({ settings: TrapSettings.parse({}), loadState: async () => new Map() });

function ignoreUnread(error: unknown) {
  if (error instanceof UnreadError) return null;
  throw error;
}

/** Parses a response as the engine would. `listed` has the entries of a feed or sitemap. */
export async function readAnswer(href: string, status: number, headers: HeaderList, body: Buffer | null) {
  const location = headers.find(([name]) => name === 'location')?.[1];
  const target = location ? toAddress(location, href) : null;
  const failure = body ? null : ('too-large' as const);
  const task = { url: href, headers, agent: '', ignoreDirectives: false, contentSelector: null, sitemap: false };
  const parsed = status === 200 && body ? await parseBody({ ...task, body }).catch(ignoreUnread) : null;
  const page =
    body && parsed?.kind === 'page'
      ? { ...parsed.page, checksum: checksumOf(body), fingerprints: fingerprintsOf(parsed.page, href) }
      : null;
  const listed = parsed?.kind === 'sitemap' ? parsed.links : null;
  return { status, headers, failure, page, listed, target, redirect: target?.key ?? null };
}

type Answer = Awaited<ReturnType<typeof readAnswer>>;

function answerOf(site: Site, href: string) {
  const reply = site.answer(new URL(href)) ?? { status: 404 };
  const headers = Object.entries(headersOf(reply)).map(([name, value]): [string, string] => [name, `${value}`]);
  return readAnswer(href, reply.status ?? 200, headers, reply.endless ? null : Buffer.from(reply.body ?? ''));
}

/** Picks which of the requests in flight is answered next, given how many there are. */
type Order = (inFlight: number) => number;

export const simulateSite = (site: Site, detectors?: Detectors, order?: Order) =>
  simulate(`http://${HOST}/`, (href) => answerOf(site, href), runawayAt(site), detectors, order);

/** Crawls from a root to the end. `decisions` has a line for everything that the detectors decided, in order. */
export async function simulate(
  root: string,
  request: (href: string) => Promise<Answer>,
  maxRequests: number,
  unlogged: Detectors = newDetectors(),
  order: Order = () => 0,
) {
  const scope = new URL('/', root).href;
  const { detectors, decisions } = logDecisions(unlogged);
  const entries = new Map<string, Entry>();
  const byRank = new Map<number, Entry[]>();
  const originals = new Map<string, string>();
  const traps = new Map<string, Detection>();
  const feeds = new FeedSampler();

  let untilReview = 0;

  function enqueue(entry: Entry, rank = entry.rank) {
    Object.assign(entry, { state: 'queued', rank, group: undefined });
    if (!byRank.get(rank)?.push(entry)) byRank.set(rank, [entry]);
  }

  function apply(entry: Entry, judgement: Judgement) {
    if (judgement.hold) Object.assign(entry, { state: 'held', group: judgement.group });
    else enqueue(entry, entry.hops > 0 && judgement.penalty === 0 ? FRONT_RANK : entry.depth + judgement.penalty);
  }

  function holdQueued() {
    let reviewed = 0;
    for (const [rank, queued] of byRank) {
      const kept = queued.filter((entry) => {
        const judgement = entry.isFeed ? undefined : detectors.review(entry);
        if (judgement) apply(entry, judgement);
        return !judgement;
      });
      reviewed += kept.length;
      if (kept.length > 0) byRank.set(rank, kept);
      else byRank.delete(rank);
    }
    return reviewed;
  }

  function claim(): Entry | undefined {
    if (--untilReview < 0 && detectors.takeNewHolds(HOST)) untilReview = claimsBetweenReviews(holdQueued());
    while (byRank.size > 0) {
      const rank = Math.min(...byRank.keys());
      const entry = byRank.get(rank)!.shift()!;
      if (byRank.get(rank)!.length === 0) byRank.delete(rank);
      const penalty = rank === FRONT_RANK ? Number.MAX_SAFE_INTEGER : rank - entry.depth;
      if (entry.isFeed && feeds.objection(entry.key)) continue;
      const judgement = entry.key === root || entry.isFeed ? undefined : detectors.judgeFetch({ ...entry, penalty });
      if (judgement && (judgement.hold || judgement.penalty > penalty)) apply(entry, judgement);
      else return Object.assign(entry, { state: 'done' });
    }
    return undefined;
  }

  function commit(from: Entry, answer: Answer) {
    const { page, target, listed } = answer;
    const followed = page?.links.filter((link) => !link.nofollow && !link.action && !actionOf(link));
    const links = (target ? [target] : (listed ?? followed ?? [])).filter(({ key }) => key.startsWith(scope));
    const exactCopyOf = (page && originals.get(page.checksum)) ?? null;
    const newLinks = new Set(links.map(({ key }) => key).filter((key) => !entries.has(key)));
    if (from.isFeed) feeds.record(from.key, newLinks.size > 0);
    const observation: Observation = { ...from, ...answer, newLinks, exactCopyOf, revisit: false };
    const assessment = from.isFeed ? null : detectors.observe({ ...observation, isList: listed !== null });
    if (page && !exactCopyOf && !assessment?.exclude) originals.set(page.checksum, from.key);
    const [depth, hops] = target ? [from.depth, from.hops + 1] : [from.depth + 1, 0];
    const [referrer, lineage] = listed ? [null, null] : [from.key, assessment?.lineage ?? null];
    for (const { key, href } of hops > MAX_REDIRECTS ? [] : links) {
      const entry: Entry = { key, href, depth, rank: depth, hops, referrer, lineage, state: 'held' };
      const known = entries.get(key);
      if (known && known.state !== 'held') continue;
      const judgement = detectors.judgeLink({ ...entry, penalty: 0 });
      if (known && judgement.hold) continue;
      entries.set(key, entry);
      apply(entry, judgement);
    }
    for (const { key, href } of page?.feeds?.filter((feed) => !isCommentsFeed(feed)) ?? []) {
      if (entries.has(key) || !key.startsWith(scope)) continue;
      entries.set(key, { ...from, key, href, hops: 0, isFeed: true });
      enqueue(entries.get(key)!, from.depth);
    }
  }

  async function actOnFindings(): Promise<void> {
    const { detections, release, probes } = detectors.takeFindings();
    for (const detection of detections) traps.set(detection.id, detection);
    for (const { group, limit } of release) {
      const held = [...entries.values()].filter((entry) => entry.group === group);
      const count = Math.min(limit ?? held.length, held.length);
      for (let index = 0; index < count; index++) enqueue(held[Math.floor(((index + 0.5) * held.length) / count)]!);
    }
    for (const probe of probes) detectors.probed(probe, await request(probe.url));
    if (probes.length > 0) await actOnFindings();
  }

  await detectors.load(HOST);
  entries.set(root, {
    key: root,
    href: root,
    depth: 0,
    rank: 0,
    hops: 0,
    referrer: null,
    lineage: null,
    state: 'queued',
  });
  enqueue(entries.get(root)!);
  const inFlight: [Entry, Answer][] = [];
  for (let left = maxRequests; left > 0;) {
    const entry = inFlight.length < MAX_IN_FLIGHT ? claim() : undefined;
    if (entry) {
      inFlight.push([entry, await request(entry.href)]);
      left--;
      continue;
    }
    const wasIdle = inFlight.length === 0;
    if (wasIdle) detectors.hostIdle(HOST);
    else commit(...inFlight.splice(order(inFlight.length), 1)[0]!);
    await actOnFindings();
    if (wasIdle && byRank.size === 0) break;
  }
  const requests = decisions.flatMap((line) => /^request (\S+)/.exec(line)?.[1] ?? []);
  return { counts: { queued: [...byRank.values()].flat().length }, traps: [...traps.values()], requests, decisions };
}
