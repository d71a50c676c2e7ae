import type { Action, ActionName } from '../../../shared/actions.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import type { RuleEffect } from '../../../shared/rules.ts';
import type { LogCode } from '../../../shared/text/log.ts';
import { compileRule, normalizeRule } from '../../crawl/rules/rule.ts';
import type { ScannedUrl } from '../../model/records.ts';
import { addToEffect, noEffect } from '../status/rule-effect.ts';
import type { CrawlWriter } from './crawl-writer.ts';

interface Removal {
  log: LogCode;
  /** The rule as it was saved, and a test for the URLs that it had decided. */
  read(text: string): { rule: string; decided(url: ScannedUrl): boolean };
}

const steering: Removal['read'] = (text) => {
  const rule = compileRule(normalizeRule(text));
  return { rule: rule.text, decided: (url) => rule.matches(url) };
};

const blocking: Removal['read'] = (text) => {
  const rule = normalizeRule(text);
  return { rule, decided: ({ blockedBy }) => blockedBy === rule };
};

const removals: Partial<Record<ActionName, Removal>> = {
  unblock: { log: 'unblock', read: blocking },
  unallow: { log: 'unallow', read: steering },
  unhold: { log: 'unhold', read: steering },
  unignoreParameter: {
    log: 'unignore',
    read: (rule) => ({ rule, decided: ({ reason }) => reason === 'ignored-parameter' }),
  },
};

/**
 * A removal that was cut short has taken its rule off the list, so repeating it finds no such rule. If rows still
 * follow the rule, this frees them and answers for the command. Otherwise it throws `error` again.
 */
export async function finishRemoval(
  writer: CrawlWriter,
  command: string,
  error: unknown,
): Promise<RuleEffect & { action: Action }> {
  const name = command as ActionName;
  const removal = removals[name];
  if (!removal || !(error instanceof CrawldeckError) || error.code !== 'no-such-rule') throw error;
  const { rule, decided } = removal.read(String(error.facts.text));
  const effect = noEffect(rule);
  let wasCutShort = false;
  await writer.reconcile((url, update) => {
    if (!update || !decided(url)) return;
    wasCutShort = true;
    // A URL that another rule blocks too only passes to that one.
    if (!update.blockedBy) addToEffect(effect, url);
  });
  if (!wasCutShort) throw error;
  await writer.logAction(removal.log, { rule });
  // What the first try changed is not known here, so this one has nothing to undo.
  return { ...effect, action: { id: 0, name, subject: rule, at: Date.now(), changes: [], urls: 0 } };
}
