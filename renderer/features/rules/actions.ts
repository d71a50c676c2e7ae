// Changes to a crawl's rules. Each shows a toast, whose Undo reverses just what the service says it changed.
import { changedAnything, type Action } from '../../../shared/actions.ts';
import type { Input } from '../../../shared/commands.ts';
import type { RuleReach, RuleRow, SavedRule } from '../../../shared/rules.ts';
import { describeAction } from '../../../shared/text/actions.ts';
import { api } from '../../api/client.ts';
import { useLibrary } from '../../state/library.ts';
import { showToast } from '../../state/toasts.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { t } from './text.ts';

const MAX_NAMED_ACTIONS = 2;

async function undo(crawl: string, actions: Action[]): Promise<void> {
  for (const { id } of actions.toReversed()) await api.undo({ crawl, action: id });
  const names = actions.slice(0, MAX_NAMED_ACTIONS).map((action) => describeAction(action, language()));
  const more = actions.length > names.length ? ', …' : '';
  showToast({ text: t('undone', { action: decodeAndSanitize(names.join(', ')) + more }) });
}

/** Says what an action did, or several that one click made, and offers Undo if anything changed. */
export function announce(crawl: string, done: Action | Action[], text: string): void {
  const actions = [done].flat().filter(changedAnything);
  showToast({ text, undo: actions.length > 0 ? () => undo(crawl, actions) : undefined });
}

/** A crawl that had nothing left to do goes on with what an action has queued. One that was stopped or paused stays so. */
export async function fetchQueued(crawl: string, ...actions: Action[]): Promise<void> {
  if (actions.some(({ urls }) => urls > 0) && useLibrary.getState().statuses[crawl]?.phase === 'finished')
    await api.resume({ crawl });
}

export async function importRules(crawl: string, rules: SavedRule[], reach: RuleReach): Promise<void> {
  const { added, action } = await api.importRules({ crawl, rules, reach });
  announce(crawl, action, t('imported', { count: added }));
}

export async function block(input: Input<'block'>): Promise<void> {
  const { rule, total, action } = await api.block(input);
  const isNew = action.changes.some(({ before }) => before === null);
  const asListed = changedAnything(action) ? 'noteSaved' : 'listedAlready';
  announce(input.crawl, action, isNew ? t('blocked', { rule, count: total }) : t(asListed, { rule }));
}

export async function removeRule(crawl: string, row: Pick<RuleRow, 'rule' | 'reach'>): Promise<void> {
  const { rule, total, action } = await api.unblock({ crawl, rule: row.rule, reach: row.reach });
  announce(crawl, action, t('unblocked', { rule, count: total }));
}

export async function editNote(crawl: string, { rule, reach }: RuleRow, note: string): Promise<void> {
  const { action } = await api.editNote({ crawl, rule, reach, note });
  announce(crawl, action, t('noteSaved', { rule }));
}

export async function allow(crawl: string, pattern: string): Promise<void> {
  const { rule, action } = await api.allow({ crawl, rule: pattern });
  announce(crawl, action, t('allowedRule', { rule }));
  await fetchQueued(crawl, action);
}

export async function unallow(crawl: string, pattern: string): Promise<void> {
  const { rule, action } = await api.unallow({ crawl, rule: pattern });
  announce(crawl, action, t('unallowedRule', { rule }));
}

export async function hold(crawl: string, pattern: string): Promise<void> {
  const { rule, total, action } = await api.hold({ crawl, rule: pattern });
  announce(crawl, action, t('heldRule', { rule, count: total }));
}

export async function release(crawl: string, pattern: string): Promise<void> {
  const { rule, total, action } = await api.unhold({ crawl, rule: pattern });
  announce(crawl, action, t('releasedRule', { rule, count: total }));
  await fetchQueued(crawl, action);
}

export async function moveToFront(crawl: string, rule: string): Promise<void> {
  const { queued, action } = await api.moveToFront({ crawl, rule });
  announce(crawl, action, t('moved', { count: queued }));
}
