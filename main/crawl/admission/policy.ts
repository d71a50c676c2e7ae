import type { SignIn } from '../../../shared/sign-in.ts';
import { registrableDomain } from '../../url/domain.ts';
import { hasRoute } from '../../url/routes.ts';
import { parseHostDelays } from '../politeness/host-delays.ts';
import { IgnoredParameters } from '../rules/ignored-parameters.ts';
import { isLogOutLink } from '../rules/login-links.ts';
import { createHash } from 'node:crypto';
import type { SavedRule } from '../../../shared/rules.ts';
import type { CrawlSettings } from '../../../shared/settings.ts';
import { DEFAULT_USER_AGENT } from '../../../shared/version.ts';
import { REQUESTED_RANK } from '../../model/batch.ts';
import type { CrawlConfig } from '../../model/crawl-config.ts';
import { listsPages, type Role } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf, toAddress } from '../../url/canonical.ts';
import { parseHostname } from '../../url/hostname.ts';
import { withoutPost } from '../../url/post.ts';
import type { RobotsSubject } from '../robots/origin-robots.ts';
import { productToken } from '../robots/rules.ts';
import { parseLinkRule, type LinkRule } from '../rules/link-rule.ts';
import { RuleSet } from '../rules/rule-set.ts';
import type { CrawlScope } from './scope.ts';

export interface UrlWithRole extends Address {
  role: Role;
  rank?: number;
}

/** "Fetch what is missing" asked for it, or for a file that loads it. A recrawl gives it an ordinary rank again. */
export const isWantedAsset = ({ role, rank }: Partial<UrlWithRole>): boolean =>
  role === 'asset' && rank === REQUESTED_RANK;

/** The operator gave its address. */
export const isNamed = (role: Role): boolean => role === 'root' || role === 'requested';

const textsOf = (rules: SavedRule[]): string[] => rules.map(({ rule }) => rule);
const addedAt = (saved: SavedRule): number => saved.addedAt ?? 0;
const latestFirst = (rules: SavedRule[]): SavedRule[] => rules.toSorted((one, other) => addedAt(other) - addedAt(one));
const datesOf = (rules: SavedRule[]): Map<string, number> =>
  new Map(rules.map((saved) => [saved.rule, addedAt(saved)]));
const digestOf = (value: unknown): string => createHash('sha1').update(JSON.stringify(value)).digest('base64');

/** In the order that stored digests were made in. Another order would make every crawl check all its URLs again. */
const ADMISSION_SETTINGS = [
  'scope',
  'include',
  'maxUrlLength',
  'followActions',
  'ignoreRobots',
  'strictRobots',
  'resolve',
  'allowAddress',
  'traps',
] as const;

/** The operator's settings and rule lists, compiled for matching. A change makes a new Policy. */
export class Policy {
  readonly settings: CrawlSettings;
  readonly blacklist: RuleSet;
  readonly allowed: RuleSet;
  readonly held: RuleSet;
  readonly ignored: IgnoredParameters;
  readonly linkRules: LinkRule[];
  readonly hostDelays: ReadonlyMap<string, number>;
  /** Our name in robots.txt and page directives. */
  readonly agent: string;
  /** When a digest differs from the stored one, the stored URLs must be checked against the rules again. */
  readonly digests: { blacklist: string; admission: string };
  private readonly dates: Record<'allowed' | 'held', Map<string, number>>;
  private readonly include: RuleSet;
  private readonly postable: RuleSet;
  private readonly blacklistTexts: Set<string>;
  private readonly robotsIgnored: Set<string>;

  constructor(
    readonly config: CrawlConfig,
    readonly sharedBlacklist: SavedRule[],
    readonly scope: CrawlScope,
    private readonly signIns: readonly SignIn[] = [],
  ) {
    const settings = (this.settings = config.settings);
    this.blacklistTexts = new Set(textsOf([...config.blacklist, ...sharedBlacklist]));
    this.blacklist = new RuleSet([...this.blacklistTexts]);
    this.allowed = new RuleSet(textsOf(latestFirst(config.allowed)));
    this.held = new RuleSet(textsOf(latestFirst(config.held)));
    this.dates = { allowed: datesOf(config.allowed), held: datesOf(config.held) };
    const overruled = config.held.map((hold) => config.allowed.filter((rule) => addedAt(rule) < addedAt(hold)).length);
    this.ignored = new IgnoredParameters(settings.ignoreParam);
    this.hostDelays = parseHostDelays(settings.hostDelay);
    this.include = new RuleSet(settings.include);
    // As a prefix, `https://example.org/` would allow every address of the site.
    this.postable = new RuleSet(
      settings.allowPost.map((rule) => (/^https?:[^*?{]+$/.test(rule) ? `exact:${rule}` : rule)),
    );
    this.linkRules = settings.linkRule.map(parseLinkRule);
    this.agent = productToken(settings.userAgent ?? DEFAULT_USER_AGENT);
    this.robotsIgnored = new Set(settings.ignoreRobots.map(parseHostname));
    this.digests = {
      blacklist: digestOf([...this.blacklistTexts]),
      admission: digestOf([
        [...ADMISSION_SETTINGS.map((name) => settings[name]), this.agent],
        [settings.assets, settings.checkLinks],
        [config.roots, textsOf(config.allowed), textsOf(config.held)],
        // Only if there are any, so that the digests of older crawls still match.
        ...settings.ignoreParam,
        ...(settings.allowPost.length > 0 ? [{ allowPost: settings.allowPost }] : []),
        ...(settings.render !== 'off' && config.roots.some(hasRoute) ? ['routes'] : []),
        ...signIns.map(({ site }) => ({ signedIn: site })),
        ...(overruled.some(Boolean) ? [overruled] : []),
      ]),
    };
  }

  blockedBy(address: Address): string | null {
    return this.blacklist.firstMatch(address) ?? null;
  }

  hasBlacklistRule(rule: string): boolean {
    return this.blacklistTexts.has(rule);
  }

  isAllowed(address: Address): boolean {
    return this.allowed.firstMatch(address) !== undefined;
  }

  /** The rules are tried on the address with its query and without, but never on the body. */
  allowsPost(href: string): boolean {
    const url = withoutPost(href);
    const forms = [url, url.split('?', 1)[0] ?? url].flatMap((form) => toAddress(form) ?? []);
    return forms.some((address) => this.postable.firstMatch(address) !== undefined);
  }

  /** The hold that is in force. Where a hold and an allowance both match, the one that was added later decides. */
  heldBy(address: Address): string | null {
    const hold = this.held.firstMatch(address);
    if (hold === undefined) return null;
    const allowance = this.allowed.firstMatch(address);
    const { allowed, held } = this.dates;
    return allowance === undefined || (allowed.get(allowance) ?? 0) < (held.get(hold) ?? 0) ? hold : null;
  }

  /** The crawl takes the host of this URL, or some folder of it. */
  coversSite(key: string): boolean {
    const { scope } = this.settings;
    return this.scope.covers(key, scope === 'path' ? 'host' : scope);
  }

  /** A site may keep its sitemaps and feeds on any host. The pages that they list must still be in scope. */
  isInScope({ key, role }: UrlWithRole): boolean {
    return isNamed(role) || listsPages(role) || this.scope.covers(key, this.settings.scope);
  }

  isIncluded(url: UrlWithRole): boolean {
    if (this.include.size === 0 || isNamed(url.role) || listsPages(url.role)) return true;
    return this.include.firstMatch(url) !== undefined;
  }

  isOutside(url: UrlWithRole): boolean {
    return !this.isInScope(url) || !this.isIncluded(url);
  }

  /** The assets setting, as it applies to this URL. */
  assetsFor(url: Partial<UrlWithRole>): CrawlSettings['assets'] {
    return isWantedAsset(url) ? 'save' : this.settings.assets;
  }

  /** Assets, and links under --check-links, are requested wherever they lie. */
  requestsAnywhere(url: UrlWithRole): boolean {
    return url.role === 'asset' ? this.assetsFor(url) !== 'off' : url.role === 'page' && this.settings.checkLinks;
  }

  /** It is requested although it lies outside the crawl, and so is never read as a page. */
  onlyChecks(url: UrlWithRole): boolean {
    return this.requestsAnywhere(url) && this.isOutside(url);
  }

  /** The trap detectors have no say over it. */
  exempts(url: UrlWithRole): boolean {
    const { role } = url;
    return isNamed(role) || listsPages(role) || role === 'asset' || this.onlyChecks(url) || this.isAllowed(url);
  }

  /**
   * Whether a 401 or 403 for robots.txt keeps it out. RFC 9309 says no, and storage hosts answer 403 for any file that
   * they lack. So we are more cautious than that only on a root's site, and for pages that would be crawled.
   */
  heedsRobotsRefusal({ key, href, role = 'page' }: RobotsSubject): boolean {
    if (this.settings.strictRobots) return false;
    if (this.scope.covers(key, 'host')) return true;
    return role !== 'asset' && !listsPages(role) && !this.onlyChecks({ key, href, role });
  }

  /** The sign-in whose cookies this host is sent. */
  signInAt(host: string): SignIn | undefined {
    if (this.signIns.length === 0) return undefined;
    const site = registrableDomain(host);
    return this.signIns.find((signIn) => signIn.site === site);
  }

  /** Following the link would end a sign-in. `text` is its label, where that is known. */
  logsOut(link: Address & { text?: string }): boolean {
    if (this.signIns.length === 0 || !this.signInAt(hostnameOf(link.key))) return false;
    return isLogOutLink(link) && !this.isAllowed(link);
  }

  ignoresRobots(key: string): boolean {
    return this.robotsIgnored.size > 0 && this.robotsIgnored.has(hostnameOf(key));
  }
}
