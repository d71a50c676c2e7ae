import { setTimeout as sleep } from 'node:timers/promises';
import { CrawldeckError, toProblem } from '../../../shared/problem.ts';
import type { RuleEffect, RuleReach, SavedRule } from '../../../shared/rules.ts';
import { scanUrls } from '../../crawl/admission/reconcile.ts';
import { compileRule, normalizeRule } from '../../crawl/rules/rule.ts';
import { toAddress } from '../../url/canonical.ts';
import { checkRules } from '../input/checks.ts';
import type { Handlers } from '../input/handler-table.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import { addToEffect, noEffect } from '../status/rule-effect.ts';
import type { CrawlWriter, UrlListener } from '../writing/crawl-writer.ts';

/** While a crawl runs, a command waits this long for the rows to follow its rule, which is in force already. */
const MAX_RECONCILE_WAIT_MS = 1500;
/** Shorter, since in a cluster the command has already waited for the workers. */
const MAX_CLUSTER_RECONCILE_WAIT_MS = 400;

type BlacklistName = 'block' | 'unblock' | 'importRules' | 'removeRules' | 'reloadRules' | 'erase';

export function blacklistHandlers(context: ServiceContext): Handlers<BlacklistName> {
  const { writers, library, locations, dispatch, emit, queries } = context;
  const report = (error: unknown): void => emit({ type: 'problem', problem: toProblem(error) });

  /** When this returns, the change is in force in this crawl or, with the reach `all`, in every running crawl. */
  async function changeRules(
    writer: CrawlWriter,
    reach: RuleReach,
    change: (rules: SavedRule[]) => SavedRule[],
  ): Promise<void> {
    if (reach === 'crawl') return writer.edit(({ blacklist }) => ({ blacklist: change(blacklist) }));
    const changed = (rules: SavedRule[]): SavedRule[] => change(checkRules(rules));
    library.changeBlacklist(changed);
    await writer.location.changeSharedRules(changed);
    await writer.reload();
    const others = [...new Set([...library.running(), ...library.crawls()])].filter((crawl) => crawl !== writer.id);
    for (const crawl of others) await locations.of(crawl).changeSharedRules(changed).catch(report);
    const running = new Set(others.filter((crawl) => locations.of(crawl).isLocked()));
    await Promise.all([...running].map((crawl) => dispatch('reloadRules', { crawl }).catch(report)));
    // A failure here is harmless: search consults the rule itself, and the rows are reconciled on the next run.
    for (const crawl of others)
      if (!running.has(crawl)) await dispatch('reloadRules', { crawl }).catch(() => undefined);
  }

  /** Reconciles the rows, and returns `effect` as `onUrl` has filled it by the end or by the deadline. */
  async function reconcile(writer: CrawlWriter, effect = noEffect(''), onUrl?: UrlListener): Promise<RuleEffect> {
    const hasWorkers = (await writer.location.workers()).length > 0;
    const waitMs = hasWorkers ? MAX_CLUSTER_RECONCILE_WAIT_MS : MAX_RECONCILE_WAIT_MS;
    const reconciled = writer.reconcile(onUrl);
    if (!writer.run && !hasWorkers) return reconciled.then(() => effect);
    const complete = await Promise.race([reconciled.then(() => true), sleep(waitMs, false, { ref: false })]);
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
        return reconcile(writer, effect, (url, update) => {
          const blockedBy = update?.blockedBy === undefined ? url.blockedBy : update.blockedBy;
          if (blockedBy === rule) addToEffect(effect, url);
        });
      });
    },

    unblock: async (input) => {
      const rule = normalizeRule(input.rule);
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
        return reconcile(writer, effect, (url, update) => update?.blockedBy === null && addToEffect(effect, url));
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
        await reconcile(writer);
        return { added };
      });
    },

    removeRules: async (input) => {
      const unwanted = new Set(input.rules.map(normalizeRule));
      return writers.command('removeRules', input, async (writer) => {
        let removed = 0;
        await changeRules(writer, input.reach, (before) => {
          const after = before.filter(({ rule }) => !unwanted.has(rule));
          removed = Math.max(removed, before.length - after.length);
          return after;
        });
        await writer.logAction('remove-rules', { rules: removed });
        await reconcile(writer);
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
        await writer.runRowJob(async () => {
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
