// What probably kept pages from a crawl. It is worked out when asked for, from what the visits noted on their URLs.
import type { Mend, Missed, MissedKind, MissedReport } from '../../shared/missed.ts';
import { MAX_BODY_BYTES, type CrawlSettings, type SettingsChange } from '../../shared/settings.ts';
import type { Policy } from '../crawl/admission/policy.ts';
import { isLoginAddress } from '../crawl/rules/login-links.ts';
import type { CrawlViews } from '../crawl/storage.ts';
import { countQueued } from '../model/totals.ts';
import { hostnameOf } from '../url/canonical.ts';
import { pagesBehindLogin, unconfirmedSignIn } from './login-walls.ts';
import type { Mark, MarkedUrl, MissedViews } from './missed-storage.ts';

/** Past this many, the rest are counted without a look. */
const MAX_JUDGED_LOGIN_URLS = 1000;
/** A manual's search page is such a shell. Fewer count only if they are half of the pages. */
const MIN_SHELL_PAGES = 10;
/** A login page links to "Forgot your password?", the terms and the like. */
const MAX_PAGES_BESIDE_LOGIN = 20;

const BARS: Mark[] = ['nofollow-root', 'script-links', 'script-shell', 'post-wanted', 'clicks-withheld'];

interface Source {
  views: MissedViews & Pick<CrawlViews, 'totals' | 'parkedHosts' | 'host'>;
  policy: Policy;
}

interface Cause {
  marks: Mark[];
  /** The key of the evidence that says more. */
  detail?: string;
  mend(settings: CrawlSettings, example: MarkedUrl, detail: string): Mend | null;
}

const by = (settings: SettingsChange): Mend => ({ by: 'settings', settings });
const rendering = ({ render }: CrawlSettings): Mend | null => (render === 'off' ? by({ render: 'auto' }) : null);
const adding = (list: string[], entry: string): string[] => [...new Set([...list, entry])];

/** A mend that lifts a safeguard does so only for the host or address that is shown. */
export const CAUSES: Record<Exclude<MissedKind, 'signed-out' | 'login-wall'>, Cause> = {
  'nofollow-root': {
    marks: ['nofollow-root'],
    mend: ({ ignoreRobots }, { key }) => by({ ignoreRobots: adding(ignoreRobots, hostnameOf(key)) }),
  },
  'script-links': { marks: ['script-links'], detail: 'scriptLink', mend: rendering },
  'script-content': { marks: ['loads-content', 'script-shell'], mend: rendering },
  'post-wanted': {
    marks: ['post-wanted'],
    detail: 'wantsPost',
    mend: ({ allowPost }, _, address) => by({ allowPost: adding(allowPost, address) }),
  },
  'clicks-withheld': {
    marks: ['clicks-withheld'],
    detail: 'clicksWithheld',
    mend: ({ allowClicks }, _, host) => by({ allowClicks: adding(allowClicks, host) }),
  },
  'large-files': {
    marks: ['too-large'],
    // How large they are is not known, since the download ended at the limit.
    mend: ({ maxBytes, maxFileBytes }, { evidence }) =>
      maxBytes < MAX_BODY_BYTES && evidence.maxBytes !== maxFileBytes ? by({ maxBytes: MAX_BODY_BYTES }) : null,
  },
  'damaged-files': { marks: ['damaged'], mend: () => ({ by: 'refetch' }) },
  'unreadable-files': { marks: ['unreadable'], mend: () => null },
};

async function endedSessions({ views }: Source): Promise<Missed[]> {
  const parked = (await views.parkedHosts()).filter(({ parking }) =>
    /^sign(ed-out|-in-unreadable)$/.test(parking.reason),
  );
  const [first] = parked;
  if (!first) return [];
  const hosts = await Promise.all(parked.map(({ host }) => views.host(host)));
  const count = hosts.reduce((sum, host) => sum + (host ? countQueued(host) : 0), 0);
  const example = String(first.parking.evidence.url ?? `https://${first.host}/`);
  return [{ kind: 'signed-out', count, example, detail: first.host, mend: { by: 'sign-in' } }];
}

async function findCause(
  { views, policy }: Source,
  kind: keyof typeof CAUSES,
  counts: Record<Mark, number>,
): Promise<Missed[]> {
  const cause = CAUSES[kind];
  const mark = cause.marks.find((one) => counts[one] > 0);
  const [example] = mark ? await views.marked(mark, 0, 1) : [];
  if (!example) return [];
  const detail = cause.detail === undefined ? '' : String(example.evidence[cause.detail] ?? '');
  const count = cause.marks.reduce((sum, one) => sum + counts[one], 0);
  return [
    { kind, count, example: example.href, detail: detail || null, mend: cause.mend(policy.settings, example, detail) },
  ];
}

/** Every root met a bar. Among a hundred listed pages, one behind a login or with a script link keeps nobody out. */
function isKeptAtRoots(roots: number, pages: number, walled: MarkedUrl[], counts: Record<Mark, number>): boolean {
  const walledRoots = walled.filter(
    (url) => url.role === 'root' && (pages <= MAX_PAGES_BESIDE_LOGIN || !isLoginAddress(url)),
  );
  const barred = BARS.reduce((sum, mark) => sum + counts[mark], walled.length);
  // The one page besides the roots is the login page.
  const maxPages = walled.length > 0 ? roots + 1 : roots;
  return walledRoots.length >= roots || (barred >= roots && pages <= maxPages);
}

export async function findMissed(source: Source): Promise<MissedReport> {
  const { views, policy } = source;
  const { indexed, duplicate, fetched } = (await views.totals()).counts;
  const counts = await views.countMarks();
  // A staging site is often `noindex` throughout.
  const pages = indexed + counts.noindex;
  const shells = counts['script-shell'];
  if (shells < MIN_SHELL_PAGES && shells * 2 < pages + duplicate) counts['script-shell'] = 0;

  const asked = counts.login > 0 ? await views.marked('login', 0, MAX_JUDGED_LOGIN_URLS) : [];
  const walled = pagesBehindLogin(asked, policy);
  const missed = await endedSessions(source);
  if (walled[0]) {
    const count = walled.length + Math.max(0, counts.login - MAX_JUDGED_LOGIN_URLS);
    const detail = unconfirmedSignIn(walled, asked);
    missed.push({ kind: 'login-wall', count, example: walled[0].href, detail, mend: { by: 'sign-in' } });
  }
  for (const kind of Object.keys(CAUSES) as (keyof typeof CAUSES)[])
    missed.push(...(await findCause(source, kind, counts)));

  const gotIn = indexed + duplicate + fetched > 0 && !isKeptAtRoots(policy.config.roots.length, pages, walled, counts);
  return { missed, gotIn, savedFiles: counts.saved };
}
