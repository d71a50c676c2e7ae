import { setImmediate } from 'node:timers/promises';
import type { RuleEffect } from '../../../shared/rules.ts';
import type { UrlRule } from '../../crawl/rules/rule.ts';
import type { ScannedUrl } from '../../model/records.ts';
import type { StoreViews } from '../../store/interfaces/store.ts';
import { addToEffect, noEffect } from '../status/rule-effect.ts';

/** Counts the URLs that a rule would block. At the deadline it returns what it has found, marked as not complete. */
export async function previewBlock(views: StoreViews, rule: UrlRule, deadline: number): Promise<RuleEffect> {
  const effect = noEffect(rule.text);
  const count = (urls: ScannedUrl[]): void => {
    for (const url of urls) if (url.blockedBy === null && rule.matches(url)) addToEffect(effect, url);
  };
  const ofHost = rule.host ? await views.urlsOfSmallHosts(rule.host, rule.literal) : null;
  if (ofHost) {
    count(ofHost);
    return effect;
  }
  for (let after: number | null = 0; after !== null; await setImmediate()) {
    if (after > 0 && performance.now() >= deadline) return { ...effect, complete: false };
    const { rows, next } = await views.scan(null, after, rule.literal);
    count(rows);
    after = next;
  }
  return effect;
}
