import { setTimeout as sleep } from 'node:timers/promises';
import { isStoreAddress } from '../../../shared/cluster.ts';
import { CrawldeckError, toProblem } from '../../../shared/problem.ts';
import type { RuleEffect, RuleReach, SavedRule } from '../../../shared/rules.ts';
import { scanUrls } from '../../crawl/admission/reconcile.ts';
import { compileRule, savedSpelling } from '../../crawl/rules/rule.ts';
import { CrawlFolder } from '../../store/crawl-folder.ts';
import { toAddress } from '../../url/canonical.ts';
import { checkRules } from '../checks.ts';
import type { CrawlWriter, Witness } from '../crawl-writer.ts';
import { addToEffect, noEffect } from '../effect.ts';
import type { Handlers, Workbench } from './types.ts';

/** How long a command waits for the rows to follow a rule that is already in force. */
const SWEEP_PATIENCE_MS = 1500;
/** In a cluster it has waited for the workers already. */
const CLUSTER_SWEEP_PATIENCE_MS = 400;

type BlacklistName = 'block' | 'unblock' | 'importRules' | 'removeRules' | 'reloadRules' | 'erase';

export function blacklistHandlers({
  writers,
  library,
  homes,
  dispatch,
  emit,
  queries,
}: Workbench): Handlers<BlacklistName> {
  const report = (error: unknown): void => emit({ type: 'problem', problem: toProblem(error) });

  /** In force in every running crawl of its reach when it returns. */
  async function changeRules(
    writer: CrawlWriter,
    reach: RuleReach,
    change: (rules: SavedRule[]) => SavedRule[],
  ): Promise<void> {
    if (reach === 'crawl') return writer.edit(({ blacklist }) => ({ blacklist: change(blacklist) }));
    const changed = (rules: SavedRule[]): SavedRule[] => change(checkRules(rules));
    library.changeBlacklist(changed);
    if (isStoreAddress(writer.id)) await homes.database(writer.id).changeSharedRules(changed);
    await writer.reload();
    const others = [...new Set([...library.running(), ...library.crawls()])].filter((crawl) => crawl !== writer.id);
    for (const crawl of others.filter(isStoreAddress))
      await homes.database(crawl).changeSharedRules(changed).catch(report);
    const [running, idle] = [true, false].map((wanted) =>
      others.filter((crawl) => new CrawlFolder(crawl).hasWriter === wanted),
    );
    await Promise.all((running ?? []).map((crawl) => dispatch('reloadRules', { crawl }).catch(report)));
    // Search consults the rule itself, and a crawl that cannot be opened now is reconciled when it is.
    for (const crawl of idle ?? []) await dispatch('reloadRules', { crawl }).catch(() => undefined);
  }

  async function follow(writer: CrawlWriter, effect: RuleEffect, witness: Witness): Promise<RuleEffect> {
    const hasWorkers = isStoreAddress(writer.id) && (await homes.database(writer.id).workers()).length > 0;
    const patience = hasWorkers ? CLUSTER_SWEEP_PATIENCE_MS : SWEEP_PATIENCE_MS;
    const reconciled = writer.reconcile(witness);
    if (!writer.run && !hasWorkers) return reconciled.then(() => effect);
    const complete = await Promise.race([reconciled.then(() => true), sleep(patience, false, { ref: false })]);
    if (!complete) reconciled.catch(report);
    return { ...structuredClone(effect), complete };
  }

  const adding = (added: SavedRule[]) => (rules: SavedRule[]) =>
    checkRules([...rules, ...added.map((saved) => ({ addedAt: Date.now(), ...saved }))]);

  return {
    block: async (input) => {
      const rule = compileRule(input.rule).text;
      return writers.command('block', input, async (writer) => {
        await changeRules(writer, input.reach, adding([{ rule, note: input.note }]));
        await writer.logAction('block', { rule, reach: input.reach });
        const effect = noEffect(rule);
        return follow(
          writer,
          effect,
          (url, update) =>
            (update?.blockedBy === undefined ? url.blockedBy : update.blockedBy) === rule && addToEffect(effect, url),
        );
      });
    },

    unblock: async (input) => {
      const rule = savedSpelling(input.rule);
      return writers.command('unblock', input, async (writer) => {
        await writer.reload();
        const lists = { crawl: writer.policy.config.blacklist, all: writer.policy.sharedBlacklist };
        const reaches = (input.reach ? [input.reach] : (['crawl', 'all'] as const)).filter((reach) =>
          lists[reach].some((saved) => saved.rule === rule),
        );
        if (reaches.length === 0) throw new CrawldeckError('no-such-rule', { text: input.rule });
        for (const reach of reaches)
          await changeRules(writer, reach, (rules) => rules.filter((saved) => saved.rule !== rule));
        await writer.logAction('unblock', { rule });
        const effect = noEffect(rule);
        return follow(writer, effect, (url, update) => update?.blockedBy === null && addToEffect(effect, url));
      });
    },

    importRules: async (input) => {
      const rules = checkRules(input.rules);
      return writers.command('importRules', input, async (writer) => {
        let added = 0;
        await changeRules(writer, input.reach, (before) => {
          const after = adding(rules)(before);
          added = after.length - before.length;
          return after;
        });
        await writer.logAction('import', { rules: added });
        await follow(writer, noEffect(''), () => undefined);
        return { added };
      });
    },

    removeRules: async (input) => {
      const unwanted = new Set(input.rules.map(savedSpelling));
      return writers.command('removeRules', input, async (writer) => {
        let removed = 0;
        await changeRules(writer, input.reach, (before) => {
          const after = before.filter(({ rule }) => !unwanted.has(rule));
          removed = Math.max(removed, before.length - after.length);
          return after;
        });
        await writer.logAction('remove-rules', { rules: removed });
        await follow(writer, noEffect(''), () => undefined);
        return { removed };
      });
    },

    reloadRules: (input) =>
      writers.command('reloadRules', input, async (writer) => {
        await writer.reload();
        writer.reconcile().catch(report);
        return {};
      }),

    erase: async (input) => {
      const rule = compileRule(input.rule);
      const matches = (url: string): boolean => [toAddress(url)].some((address) => address && rule.matches(address));
      return writers.command('erase', input, async (writer) => {
        await writer.edit(({ blacklist, roots }) => ({
          blacklist: adding([{ rule: rule.text, note: '' }])(blacklist),
          roots: roots.filter((root) => !matches(root)),
        }));
        const ids: number[] = [];
        await writer.inTurn(async () => {
          for await (const urls of scanUrls(writer.store.views, null))
            ids.push(...urls.filter((url) => rule.matches(url)).map(({ id }) => id));
          await writer.store.erase(ids);
          await queries.forget(writer.id);
          await writer.store.scrub(matches);
          await writer.logAction('erase', { rule: rule.text, urls: ids.length });
        });
        return { urls: ids.length };
      });
    },
  };
}
