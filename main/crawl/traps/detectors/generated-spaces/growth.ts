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
/** Shares of a window's pages: those that are novel, and those with new links in a chain. */
const MIN_SHARE = { novel: 1 / 2, linkingInChain: 0.8 };
/** One for each made-up address. */
const MAX_SAMPLES = 3;
/** A space is flagged only if it has this many branches; otherwise the one below it is the better suspect. */
export const MIN_BRANCHES = { host: 8, other: 3 };

const emptyWindow = (): Space['window'] => ({ fetched: 0, novel: 0, linking: 0, links: 0 });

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
  const { fetched, novel, linking, links } = space.window;
  const isNovel = novel >= fetched * MIN_SHARE.novel;
  const isTree = isNovel && links >= fetched * MIN_LINKS_PER_FETCH.branching;
  const isChain = linking >= fetched * MIN_SHARE.linkingInChain;
  const isSteady = isNovel && links >= fetched * MIN_LINKS_PER_FETCH.steady && space.growing >= MIN_STEADY_FETCHES;
  if (isTree || isChain || isSteady) space.growing += fetched;
  else space.growing = Math.max(0, space.growing - WINDOW_FETCHES);
  const { content, url } = page;
  if (space.stage !== 'watched' || !settings.probes || space.samples.length < 2) return false;
  if (!content || !(isTree || isChain)) return false;
  const isDated = url.dated || content.fingerprints.dated;
  if (isDated && settings.noise && !content.masked && !isStaticFile(page) && !host.noiseMasks.refetched.has(id))
    probeNoise(suspect);
  else if (settings.generatedSpaces && space.growing >= settings.suspectAfter) probeMadeUpAddresses(suspect);
  else return false;
  return true;
}

/** Counts a page in each space that it shares with its parent or a new link, from the narrowest to the widest. */
export function observeGrowth(state: State, page: FetchedPage, host: HostModel): void {
  const { url, parent, verdict } = page;
  if (!parent || page.observation.redirect) return;
  const parentLevels = sharedLevels(url, parent.url);
  const linkLevels = page.newLinks.map((link) => sharedLevels(url, link));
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
