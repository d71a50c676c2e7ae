import { setImmediate as breathe } from 'node:timers/promises';
import type { RuleEffect } from '../../../shared/rules.ts';
import type { UrlRule } from '../../crawl/rules/rule.ts';
import type { ScannedUrl } from '../../model/records.ts';
import type { StoreViews } from '../../store/store.ts';
import { addToEffect, noEffect } from '../effect.ts';

/** What blocking would take. Past the deadline it gives what it has found, as not complete. */
export async function previewBlock(views: StoreViews, rule: UrlRule, deadline: number): Promise<RuleEffect> {
  const effect = noEffect(rule.text);
  const count = (urls: ScannedUrl[]): void => {
    for (const url of urls) if (url.blockedBy === null && rule.matches(url)) addToEffect(effect, url);
  };
  const few = rule.host ? await views.fewUrlsOfHosts(rule.host, rule.literal) : null;
  if (few) {
    count(few);
    return effect;
  }
  for (let after: number | null = 0; after !== null; await breathe()) {
    if (after > 0 && performance.now() >= deadline) return { ...effect, complete: false };
    const { rows, next } = await views.scan(null, after, rule.literal);
    count(rows);
    after = next;
  }
  return effect;
}
