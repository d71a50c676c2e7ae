import { CrawldeckError } from '../../../shared/problem.ts';
import type { RuleEffect } from '../../../shared/rules.ts';
import { compileRule } from '../../crawl/rules/rule.ts';
import { addToEffect, noEffect } from '../status/rule-effect.ts';
import type { CrawlWriter } from './crawl-writer.ts';

const REMOVALS = ['unblock', 'unallow', 'unhold'] as const;

/**
 * A removal that was cut short has taken its rule off the list, so repeating it finds no such rule. If rows still
 * follow the rule, this frees them and answers for the command. Otherwise it throws `error` again.
 */
export async function finishRemoval(writer: CrawlWriter, command: string, error: unknown): Promise<RuleEffect> {
  const name = REMOVALS.find((removal) => removal === command);
  if (!name || !(error instanceof CrawldeckError) || error.code !== 'no-such-rule') throw error;
  const rule = compileRule(String(error.facts.text));
  const effect = noEffect(rule.text);
  let wasCutShort = false;
  await writer.reconcile((url, update) => {
    if (!update || !(name === 'unblock' ? url.blockedBy === rule.text : update.verdict && rule.matches(url))) return;
    wasCutShort = true;
    // A URL that another rule blocks too only passes to that one.
    if (!update.blockedBy) addToEffect(effect, url);
  });
  if (!wasCutShort) throw error;
  await writer.logAction(name, { rule: rule.text });
  return effect;
}
