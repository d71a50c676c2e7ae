import type { Policy } from '../../crawl/admission/policy.ts';
import { toAddress } from '../../url/canonical.ts';
import { setImmediate } from 'node:timers/promises';
import { RuleReach, type RulePreview } from '../../../shared/rules.ts';
import type { UrlRule } from '../../crawl/rules/rule.ts';
import type { BriefUrl } from '../../model/records.ts';
import type { StoreViews } from '../../store/interfaces/store.ts';
import { addToEffect, noEffect } from '../status/rule-effect.ts';

/** Counts the URLs that a rule matches. At the deadline it returns what it has found, marked as not complete. */
export async function previewBlock(
  views: StoreViews,
  rule: UrlRule,
  deadline: number,
): Promise<Omit<RulePreview, 'roots' | 'listedIn'>> {
  const effect = { ...noEffect(rule.text), blocked: 0 };
  const count = (urls: BriefUrl[]): void => {
    for (const url of urls) {
      if (!rule.matches(url)) continue;
      if (url.blockedBy !== null) effect.blocked++;
      addToEffect(effect, url.blockedBy === null ? url : { href: url.href, state: 'blocked' });
    }
  };
  const ofHost = rule.host ? await views.urlsOfSmallHosts(rule.host, rule.literal) : null;
  if (ofHost) {
    count(ofHost);
    return effect;
  }
  for (let after: number | null = 0; after !== null; await setImmediate()) {
    if (after > 0 && performance.now() >= deadline) return { ...effect, complete: false };
    const { rows, next } = await views.scanBriefly(after, rule.literal);
    count(rows);
    after = next;
  }
  return effect;
}

/** What else the operator should know before blocking or erasing by this rule. */
export function ruleStanding(
  { config, sharedBlacklist }: Policy,
  rule: UrlRule,
): Pick<RulePreview, 'roots' | 'listedIn'> {
  const lists = { crawl: config.blacklist, all: sharedBlacklist };
  return {
    roots: config.roots.filter((root) => [toAddress(root)].some((address) => address && rule.matches(address))),
    listedIn: RuleReach.options.filter((reach) => lists[reach].some((saved) => saved.rule === rule.text)),
  };
}
