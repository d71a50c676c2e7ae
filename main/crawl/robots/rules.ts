import type { RobotsAnswer } from '../../../shared/progress.ts';
import { bytesToText } from './decode.ts';
import { readGroups, type Group } from './groups.ts';
import { normalizePath, parsePathPattern } from './path-pattern.ts';
import { firstMatcher } from './prefix-index.ts';

export { decodeRobots } from './decode.ts';

export const MAX_CRAWL_DELAY_MS = 24 * 60 * 60_000;
const BROWSER_PRODUCTS = /^(mozilla|applewebkit|gecko|chrome|chromium|safari|firefox|version|mobile|edg|opr)$/i;

export interface RobotsRules {
  check(url: string): RobotsAnswer;
  crawlDelayMs: number | null;
  /** As written: they may be relative. */
  sitemaps: string[];
}

export interface RobotsOptions {
  /** Our product token. */
  agent: string;
  /** Follow RFC 9309 alone: a group for `crawl`, which is only part of our token, does not apply to us. */
  strict: boolean;
}

type NameTest = (name: string) => boolean;

export function parseRobots(body: Uint8Array, options: RobotsOptions): RobotsRules {
  const file = readGroups(body);
  const namesUs = nameTests(options).find((test) => file.groups.some(({ agents }) => agents.some(test)));
  const groups = namesUs ? file.groups.filter(({ agents }) => agents.some(namesUs)) : [];
  const rules = groups
    .flatMap((group) => group.rules)
    .map(({ path, ...rule }) => ({ ...rule, ...parsePathPattern(path) }))
    .sort((a, b) => b.length - a.length || Number(b.allow) - Number(a.allow));
  const firstMatch = firstMatcher(rules);

  return {
    crawlDelayMs: namesUs ? crawlDelayMs(groups, namesUs) : null,
    sitemaps: file.sitemaps,
    check(url) {
      const path = rules.length > 0 ? pathOf(url) : '';
      const rule = path === '/robots.txt' ? undefined : firstMatch(path);
      if (!rule) return { allowed: true, line: null, rule: null };
      return { allowed: rule.allow, line: rule.line, rule: bytesToText(rule.text) };
    },
  };
}

/** In order of precedence: the first that finds a group decides which groups are ours. */
function nameTests({ agent, strict }: RobotsOptions): NameTest[] {
  const token = agent.toLowerCase();
  const isExact: NameTest = (name) => name === token || /^[\w-]+/.exec(name)?.[0] === token;
  const isPart: NameTest = (name) => token.includes(name);
  const isAnyone: NameTest = (name) => /^\*(\s|$)/.test(name);
  return strict ? [isExact, isAnyone] : [isExact, isPart, isAnyone];
}

function crawlDelayMs(groups: Group[], namesUs: NameTest): number | null {
  const delays = groups.flatMap(({ agents, delays }) => {
    const position = agents.findIndex(namesUs);
    return delays.find(({ agentsAbove }) => position < agentsAbove)?.seconds ?? [];
  });
  if (delays.length === 0) return null;
  return Math.min(Math.round(delays.reduce((a, b) => Math.max(a, b)) * 1000), MAX_CRAWL_DELAY_MS);
}

function pathOf(url: string): string {
  const written = /^(?:[a-z]+:\/\/[^/?#]*)?([^#]*)/i.exec(url)?.[1] ?? '';
  const path = written.startsWith('/') ? written : `/${written}`;
  return normalizePath(/^[ -~]*$/.test(path) ? path : Buffer.from(path).toString('latin1'));
}

/** The name that robots rules know us by: `FooBot` for `FooBot/1.0` and `Mozilla/5.0 (compatible; FooBot/1.0)`. */
export function productToken(userAgent: string): string {
  const names = userAgent.replace(/\+?https?:\/\/[^\s;)]*|[^\s;(]+@[^\s;)]+/g, '');
  const first = /\w[\w-]*/.exec(names)?.[0] ?? userAgent;
  if (first.toLowerCase() !== 'mozilla') return first;
  const compatible = /compatible;\s*(?!MSIE)([a-z][\w-]*)/i.exec(names)?.[1];
  const products = names.replace(/\([^)]*\)/g, ' ').match(/(?<!\S)[a-z][\w-]*/gi) ?? [];
  return compatible ?? products.find((product) => !BROWSER_PRODUCTS.test(product)) ?? first;
}
