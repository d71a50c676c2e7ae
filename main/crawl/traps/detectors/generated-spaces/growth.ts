// Watches for spaces whose pages are all novel and all lead to more of their kind.
import { branchOf, Direction, Level, sharedLevels, spacesOf } from '../../features/spaces.ts';
import { featuresOf, type UrlFeatures } from '../../features/url.ts';
import type { HostModel } from '../../model/host.ts';
import type { FetchedPage } from '../../model/page.ts';
import { isStaticFile } from '../../model/probes.ts';
import { probeMadeUpAddresses, probeNoise, type Suspect } from './probes.ts';
import { editSpace, type Space, type State } from './space.ts';

/** Growth is measured over this many fetches, or up to twice as many, so that one index page does not decide. */
const WINDOW_FETCHES = 16;
/** New links per fetch at which a space multiplies, and at which one that has long been growing still holds up. */
const MIN_LINKS_PER_FETCH = { branching: 1.5, steady: 0.75 };
const MIN_STEADY_FETCHES = 8 * WINDOW_FETCHES;
/** Shares of a window's pages: novel; with new links, in a tree and in a chain; with little text of their own. */
const MIN_SHARE = { novel: 1 / 2, linkingInTree: 1 / 4, linkingInChain: 0.8, thin: 0.8 };
/** What is left of a space's growth after a window without any. A generator has a poor window now and then. */
const KEPT_GROWTH_SHARE = 0.9;
/** Times `suspectAfter`: a single chain is probed later than a tree, since it is more often a book. */
const CHAIN_FACTOR = 2;
/** Fresh text up to this long, beside old text a quarter as long, may be a random quotation in a template. */
const THIN_PAGE = { maxFreshWords: 60, minOldShare: 1 / 4 };
/** One for each made-up address. */
const MAX_SAMPLES = 3;
/** A space is flagged only if it has this many branches; otherwise the one below it is the better suspect. */
export const MIN_BRANCHES = { host: 8, other: 3 };

const emptyWindow = (): Space['window'] => ({ fetched: 0, novel: 0, linking: 0, thin: 0, links: 0 });

function newSpace(id: number, entry: string): Space {
  const growth = { fetched: 0, window: emptyWindow(), growing: 0, branches: [], samples: [] };
  return { ...growth, stage: 'watched', entry, detection: id, directions: Direction.across };
}

/** Samples come from different branches, so that one generator cannot answer for its real neighbours. */
function addSample(space: Space, url: UrlFeatures, level: number): void {
  const branch = branchOf(url, level);
  if (branch === 0) return;
  const others = space.samples.filter((key) => branchOf(featuresOf(key), level) !== branch);
  space.samples = [...others.slice(1 - MAX_SAMPLES), url.key];
  if (space.branches.length < MIN_BRANCHES.host && !space.branches.includes(branch)) space.branches.push(branch);
}

/** Updates the space's growth at the end of a window. Returns whether that has led to a probe. */
function closeWindow(suspect: Suspect, space: Space): boolean {
  const { id, page, host } = suspect;
  const { settings } = host;
  const { fetched, novel, linking, thin, links } = space.window;
  const isNovel = novel >= fetched * MIN_SHARE.novel;
  const isTree =
    isNovel && links >= fetched * MIN_LINKS_PER_FETCH.branching && linking >= fetched * MIN_SHARE.linkingInTree;
  const isChain = linking >= fetched * MIN_SHARE.linkingInChain;
  const isSteady = isNovel && links >= fetched * MIN_LINKS_PER_FETCH.steady && space.growing >= MIN_STEADY_FETCHES;
  if (isTree || isChain || isSteady) space.growing += fetched;
  else space.growing = Math.max(0, Math.floor(space.growing * KEPT_GROWTH_SHARE) - WINDOW_FETCHES);
  const { content, url } = page;
  if (space.stage !== 'watched' || !settings.probes || space.samples.length < 2) return false;
  if (!content || !(isTree || isChain)) return false;
  const isSuspect = space.growing >= settings.suspectAfter * (isTree ? 1 : CHAIN_FACTOR);
  const mayBeNoise =
    thin >= fetched * MIN_SHARE.thin && (url.dated || content.fingerprints.dated || (isTree && isSuspect));
  if (mayBeNoise && settings.noise && !content.masked && !isStaticFile(page) && !host.noiseMasks.refetched.has(id))
    probeNoise(suspect);
  else if (settings.generatedSpaces && isSuspect) probeMadeUpAddresses(suspect);
  else return false;
  return true;
}

/** Counts a page in each space that it shares with its parent or a new link, from the narrowest to the widest. */
export function observeGrowth(state: State, page: FetchedPage, host: HostModel): void {
  const { url, parent, content, verdict } = page;
  if (!parent || page.observation.redirect) return;
  const parentLevels = sharedLevels(url, parent.url);
  const linkLevels = page.newLinks.map((link) => sharedLevels(url, link));
  const fresh = content?.fresh.all ?? Infinity;
  const isThin = fresh <= THIN_PAGE.maxFreshWords && (content?.words ?? 0) - fresh >= fresh * THIN_PAGE.minOldShare;
  let isProbing = false;
  for (let level: number = Level.pattern; level >= 0; level--) {
    const id = spacesOf(url)[level] ?? 0;
    const links = linkLevels.filter((bits) => bits & (1 << level)).length;
    if (links === 0 && !(parentLevels & (1 << level))) continue;
    const space = editSpace(state, id) ?? state.spaces.edit(id, newSpace(id, parent.url.key));
    const { window } = space;
    const leadsOn = verdict.isNovel && links > 0;
    space.fetched++;
    window.fetched++;
    window.novel += Number(verdict.isNovel);
    window.thin += Number(verdict.isNovel && isThin);
    if (leadsOn) {
      window.links += links;
      window.linking++;
      addSample(space, url, level);
    }
    // A window ends on a page that a probe can start from, if one comes in time.
    if (window.fetched < (leadsOn ? 1 : 2) * WINDOW_FETCHES) continue;
    isProbing ||= closeWindow({ id, page, state, host }, space);
    space.window = emptyWindow();
  }
}
