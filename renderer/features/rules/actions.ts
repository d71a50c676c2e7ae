// Changes to a crawl's rules. Each shows a toast, with Undo where the change can be undone.
import type { Input } from '../../../shared/commands.ts';
import type { RuleReach, RuleRow, SavedRule } from '../../../shared/rules.ts';
import { api } from '../../api/client.ts';
import { showToast } from '../../state/toasts.ts';
import { t } from './text.ts';

async function listedRules(crawl: string, reach: RuleReach): Promise<Set<string>> {
  const { blacklist } = await api.listRules({ crawl });
  return new Set(blacklist.filter((row) => row.reach === reach).map(({ rule }) => rule));
}

export async function importRules(crawl: string, rules: SavedRule[], reach: RuleReach): Promise<void> {
  const before = await listedRules(crawl, reach);
  const { added } = await api.importRules({ crawl, rules, reach });
  // Undo must not remove a rule that was on the list before the import.
  const newRules = rules.map(({ rule }) => rule).filter((rule) => !before.has(rule));
  showToast({
    text: t('imported', { count: added }),
    undo: added > 0 ? () => api.removeRules({ crawl, rules: newRules, reach }) : undefined,
  });
}

export async function block(input: Input<'block'>): Promise<void> {
  const { rule, total } = await api.block(input);
  showToast({
    text: t('blocked', { rule, count: total }),
    undo: () => api.unblock({ crawl: input.crawl, rule, reach: input.reach }),
  });
}

export async function unblock(crawl: string, rule: string): Promise<void> {
  const saved = (await api.listRules({ crawl })).blacklist.find((row) => row.rule === rule);
  await removeRule(crawl, saved ?? { rule, note: '', reach: 'crawl' });
}

export async function removeRule(crawl: string, { rule, note, reach }: Omit<RuleRow, 'hits'>): Promise<void> {
  const { total } = await api.unblock({ crawl, rule, reach });
  showToast({ text: t('unblocked', { rule, count: total }), undo: () => api.block({ crawl, rule, note, reach }) });
}

export async function allow(crawl: string, pattern: string): Promise<void> {
  const { rule } = await api.allow({ crawl, rule: pattern });
  showToast({ text: t('allowedRule', { rule }), undo: () => api.unallow({ crawl, rule }) });
}

export async function hold(crawl: string, pattern: string): Promise<void> {
  const { rule, total } = await api.hold({ crawl, rule: pattern });
  showToast({ text: t('heldRule', { rule, count: total }), undo: () => api.unhold({ crawl, rule }) });
}

export async function moveToFront(crawl: string, rule: string): Promise<void> {
  const { queued } = await api.moveToFront({ crawl, rule });
  showToast({ text: t('moved', { count: queued }) });
}
