import { createHash } from 'node:crypto';
import type { SavedRule } from '../../../shared/rules.ts';
import type { CrawlSettings } from '../../../shared/settings.ts';
import { DEFAULT_USER_AGENT } from '../../../shared/version.ts';
import type { CrawlConfig } from '../../model/crawl-config.ts';
import type { Verdict } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { parseHostname } from '../../url/hostname.ts';
import { productToken } from '../robots/rules.ts';
import { RuleSet } from '../rules/rule-set.ts';
import {
  actionRule,
  includeRule,
  operatorHoldRule,
  scopeRule,
  urlLengthRule,
  type AdmissionRule,
  type Subject,
} from './rules.ts';
import type { CrawlScope } from './scope.ts';

const textsOf = (rules: SavedRule[]): string[] => rules.map(({ rule }) => rule);
const digestOf = (value: unknown): string => createHash('sha1').update(JSON.stringify(value)).digest('base64');

function firstObjection(rules: AdmissionRule[], subject: Subject): Verdict | undefined {
  for (const rule of rules) {
    const verdict = rule(subject);
    if (verdict) return verdict;
  }
  return undefined;
}

/** The operator's settings and rules, ready to be asked about a URL. A change makes a new one. */
export class Policy {
  readonly settings: CrawlSettings;
  readonly blacklist: RuleSet;
  readonly allowed: RuleSet;
  /** Our name in robots.txt and page directives. */
  readonly agent: string;
  /** These change when rows that were judged before may now be judged otherwise. */
  readonly digests: { blacklist: string; admission: string };
  private readonly blacklistTexts: Set<string>;
  private readonly robotsIgnored: Set<string>;
  /** What is crawled, and what may be asked for at all. */
  private readonly reach: AdmissionRule[];
  private readonly conduct: AdmissionRule[];

  constructor(
    readonly config: CrawlConfig,
    readonly sharedBlacklist: SavedRule[],
    readonly scope: CrawlScope,
  ) {
    const settings = (this.settings = config.settings);
    this.blacklistTexts = new Set(textsOf([...config.blacklist, ...sharedBlacklist]));
    this.blacklist = new RuleSet([...this.blacklistTexts]);
    this.allowed = new RuleSet(textsOf(config.allowed));
    this.agent = productToken(settings.userAgent ?? DEFAULT_USER_AGENT);
    this.robotsIgnored = new Set(settings.ignoreRobots.map(parseHostname));
    this.reach = [scopeRule(scope, settings.scope), includeRule(new RuleSet(settings.include))];
    this.conduct = [
      urlLengthRule(settings.maxUrlLength),
      ...(settings.followActions ? [] : [actionRule(this.allowed)]),
      operatorHoldRule(new RuleSet(textsOf(config.held)), this.allowed),
    ];
    const { include, maxUrlLength, followActions, ignoreRobots, strictRobots, resolve, allowAddress, traps } = settings;
    this.digests = {
      blacklist: digestOf([...this.blacklistTexts]),
      admission: digestOf([
        [
          settings.scope,
          include,
          maxUrlLength,
          followActions,
          ignoreRobots,
          strictRobots,
          resolve,
          allowAddress,
          traps,
          this.agent,
        ],
        [settings.assets, settings.checkLinks],
        [config.roots, textsOf(config.allowed), textsOf(config.held)],
      ]),
    };
  }

  blockedBy(address: Address): string | null {
    return this.blacklist.firstMatch(address) ?? null;
  }

  hasBlacklistRule(rule: string): boolean {
    return this.blacklistTexts.has(rule);
  }

  /** The first rule that objects, the blacklist and robots.txt aside. */
  objection(subject: Subject): Verdict | undefined {
    const outside = this.checks(subject) ? undefined : firstObjection(this.reach, subject);
    if (outside) return outside;
    if (subject.role === 'asset' && this.settings.assets === 'off') return { state: 'skipped', reason: 'assets-off' };
    return firstObjection(this.conduct, subject);
  }

  /** For what a page that is being rendered asks for, which may lie anywhere. */
  objectionToResource(address: Address): Verdict | undefined {
    return firstObjection(this.conduct, { ...address, role: 'asset' });
  }

  /** It lies beyond the scope or the include rules. */
  isOutside(subject: Subject): boolean {
    return firstObjection(this.reach, subject) !== undefined;
  }

  /** It is requested although it lies outside, and so is never read as a page. */
  onlyChecks(subject: Subject): boolean {
    return this.checks(subject) && this.isOutside(subject);
  }

  private checks({ role }: Subject): boolean {
    return role === 'asset' ? this.settings.assets !== 'off' : role === 'page' && this.settings.checkLinks;
  }

  /** The detectors have no say over it. */
  exempts(subject: Subject): boolean {
    const { role } = subject;
    if (role === 'root' || role === 'sitemap' || role === 'asset' || this.onlyChecks(subject)) return true;
    return this.allowed.firstMatch(subject) !== undefined;
  }

  ignoresRobots(key: string): boolean {
    return this.robotsIgnored.size > 0 && this.robotsIgnored.has(hostnameOf(key));
  }
}
