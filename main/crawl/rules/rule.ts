import { CrawldeckError } from '../../../shared/problem.ts';
import type { Address } from '../../url/address.ts';
import { toAddress } from '../../url/canonical.ts';
import { expressionRule } from './expression-rule.ts';
import { globRule } from './glob-rule.ts';
import { longestLiteral, type Matcher } from './matcher.ts';
import { parameterRule } from './parameter-rule.ts';
import { patternRule } from './pattern-rule.ts';
import { formatOrigin, hostRule, matchesOrigin, parsePrefix, prefixRule } from './prefix-rules.ts';
import { toSpelling, withSpellings } from './spelling.ts';
import { meantRule } from './typed-rule.ts';

/** Enough for `exact:` and the longest URL that a crawl can be set to accept. */
export const MAX_RULE_CHARS = 33_000;

export interface UrlRule {
  /** The spelling that is saved. Compiling it gives the same rule. */
  text: string;
  /** Text that every matching URL contains in one of its spellings. */
  literal: string;
  /** Part of the host name of every URL that matches. */
  host?: string;
  matches(address: Address): boolean;
}

/** For a rule that is already saved. It skips the checks of `compileRule`, which could refuse or change it. */
export const normalizeRule = (text: string): string => compileMatcher(text).text;

/** For a rule that is typed, imported or sent by a program. */
export function compileRule(typed: string): UrlRule {
  const matcher = compileMatcher(typed.length > MAX_RULE_CHARS ? typed : meantRule(typed));
  return {
    text: matcher.text,
    literal: longestLiteral(matcher),
    host: matcher.host,
    matches: (address) => matcher.test(withSpellings(address)),
  };
}

/** The rules of live RuleSets. Every change to a blacklist builds a new set, and it may have thousands of rules. */
const cache = new Map<string, WeakRef<Matcher>>();
const cacheCleaner = new FinalizationRegistry<string>((text) => cache.get(text)?.deref() ?? cache.delete(text));

/** The rule stays cached for as long as the caller holds on to it. */
export function compileAndCache(text: string): Matcher {
  const matcher = compileMatcher(text);
  if (cache.get(text)?.deref() !== matcher) {
    cache.set(text, new WeakRef(matcher));
    cacheCleaner.register(matcher, text);
  }
  return matcher;
}

export function compileMatcher(typed: string): Matcher {
  const known = cache.get(typed)?.deref();
  if (known) return known;
  const text = typed.trim();
  const matcher = text.length <= MAX_RULE_CHARS && !/\p{Cc}/u.test(text) ? readRule(text) : undefined;
  // Respelling can turn one form into another: a prefix whose host was in capitals may now read as a pattern.
  const saved = matcher && matcher.text !== text ? readRule(matcher.text) : matcher;
  if (saved && saved.text.length <= MAX_RULE_CHARS) return saved;
  throw new CrawldeckError('bad-rule', { text: text.slice(0, 200).replace(/\/\/[^/]*@/, '//') });
}

function readRule(text: string): Matcher | undefined {
  const [, form = '', rest = ''] = /^(re|param|exact):\s*(.*)$/is.exec(text) ?? [];
  if (/^re$/i.test(form)) return expressionRule(rest);
  if (/^param$/i.test(form)) return parameterRule(rest);
  if (/^exact$/i.test(form)) return exactRule(rest);
  return patternRule(text) ?? (text.includes('*') ? globRule(text) : hostOrPrefixRule(text));
}

function hostOrPrefixRule(text: string): Matcher | undefined {
  const prefix = parsePrefix(text);
  if (!prefix) return undefined;
  // An address with a fragment was copied from one page; cut at the `#`, it could cover a whole site.
  if (prefix.target.includes('#')) return exactRule(text);
  return prefix.scheme || prefix.target ? prefixRule(prefix) : hostRule(prefix);
}

function exactRule(text: string): Matcher | undefined {
  const prefix = parsePrefix(text);
  const key = prefix?.hostname && toAddress(`http://host${prefix.target}`)?.key;
  if (!key) return undefined;
  const { target } = toSpelling(key);
  return {
    text: `exact:${formatOrigin(prefix)}${target}`,
    literals: [prefix.hostname, target],
    host: prefix.hostname,
    test: ({ spellings: [url] }) => url.target === target && matchesOrigin(url, prefix),
  };
}
