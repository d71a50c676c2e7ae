import { CrawldeckError } from '../../../shared/problem.ts';
import type { Address } from '../../url/address.ts';
import { toAddress } from '../../url/canonical.ts';
import { expressionRule, refuseOversized } from './expression-rule.ts';
import { globRule } from './glob-rule.ts';
import type { Matcher } from './matcher.ts';
import { parameterRule } from './parameter-rule.ts';
import { patternRule } from './pattern-rule.ts';
import { hostRule, isAt, prefixRule, readPlace, writeOrigin } from './place-rules.ts';
import { splitUrl, subjectOf } from './spelling.ts';

/** Room for `exact:` and the longest URL that a crawl can be set to accept. */
export const MAX_RULE_LENGTH = 33_000;

export interface UrlRule {
  /** The spelling that is saved. Compiling it gives the same rule. */
  text: string;
  /** Part of some spelling of every URL that matches. */
  literal: string;
  /** Part of the host name of every URL that matches. */
  host?: string;
  matches(address: Address): boolean;
}

/** For a rule that may have been saved before, and so is not to be refused on an estimate. */
export const savedSpelling = (text: string): string => compileMatcher(text).text;

export function compileRule(text: string): UrlRule {
  refuseOversized(text);
  const matcher = compileMatcher(text);
  const literal = matcher.literals.reduce((longest, next) => (next.length > longest.length ? next : longest), '');
  return { text: matcher.text, literal, host: matcher.host, matches: (address) => matcher.test(subjectOf(address)) };
}

/** Every change to a blacklist checks and files all its rules again, and one that was imported may be very long. */
const inUse = new Map<string, WeakRef<Matcher>>();
const outOfUse = new FinalizationRegistry<string>((text) => inUse.get(text)?.deref() ?? inUse.delete(text));

/** For a caller that holds on to the rule: for as long as it does, nobody compiles that text again. */
export function compileToKeep(text: string): Matcher {
  const matcher = compileMatcher(text);
  if (inUse.get(text)?.deref() !== matcher) {
    inUse.set(text, new WeakRef(matcher));
    outOfUse.register(matcher, text);
  }
  return matcher;
}

export function compileMatcher(typed: string): Matcher {
  const known = inUse.get(typed)?.deref();
  if (known) return known;
  const text = typed.trim();
  const matcher = text.length <= MAX_RULE_LENGTH && !/\p{Cc}/u.test(text) ? readRule(text) : undefined;
  // Respelling can turn one form into another: a prefix whose host was in capitals may now read as a pattern.
  const saved = matcher && matcher.text !== text ? readRule(matcher.text) : matcher;
  if (saved && saved.text.length <= MAX_RULE_LENGTH) return saved;
  throw new CrawldeckError('bad-rule', { text: text.slice(0, 200).replace(/\/\/[^/]*@/, '//') });
}

function readRule(text: string): Matcher | undefined {
  const [, form = '', rest = ''] = /^(re|param|exact):\s*(.*)$/is.exec(text) ?? [];
  switch (form.toLowerCase()) {
    case 're':
      return expressionRule(rest);
    case 'param':
      return parameterRule(rest);
    case 'exact':
      return exactRule(rest);
    default:
      return patternRule(text) ?? (text.includes('*') ? globRule(text) : placeRule(text));
  }
}

function placeRule(text: string): Matcher | undefined {
  const place = readPlace(text);
  if (!place) return undefined;
  // An address with a fragment was copied from one page; cut at the `#`, it could cover a whole site.
  if (place.target.includes('#')) return exactRule(text);
  return place.scheme || place.target ? prefixRule(place) : hostRule(place);
}

function exactRule(text: string): Matcher | undefined {
  const place = readPlace(text);
  const key = place?.hostname && toAddress(`http://host${place.target}`)?.key;
  if (!key) return undefined;
  const { target } = splitUrl(key);
  return {
    text: `exact:${writeOrigin(place)}${target}`,
    literals: [place.hostname, target],
    host: place.hostname,
    test: ({ spellings: [url] }) => url.target === target && isAt(url, place),
  };
}
