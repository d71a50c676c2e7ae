import type { Action, ActionName } from '../../../shared/actions.ts';
import { CrawldeckError, toProblem } from '../../../shared/problem.ts';
import type { RuleEffect, RuleReach, SavedRule } from '../../../shared/rules.ts';
import { scanUrls } from '../../crawl/admission/reconcile.ts';
import { cookiesOnlyOf, eraseSavedCookies } from '../../crawl/fetch/erased-cookies.ts';
import { compileRule, normalizeRule } from '../../crawl/rules/rule.ts';
import { hostnameOf, toAddress } from '../../url/canonical.ts';
import { registrableDomain } from '../../url/domain.ts';
import { checkRules } from '../input/checks.ts';
import type { Handlers } from '../input/handler-table.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import { addToEffect, noEffect } from '../status/rule-effect.ts';
import { forgetAllActions } from '../undo/history.ts';
import { ActionRecorder } from '../undo/recorder.ts';
import { waitForRows } from '../undo/wait-for-rows.ts';
import { followPartRules } from '../writing/change-history.ts';
import type { CrawlWriter, UrlListener } from '../writing/crawl-writer.ts';
import { forgetLinkRules } from './link-rules.ts';
import { signOutOf } from './sign-out.ts';

type BlacklistName = 'block' | 'unblock' | 'importRules' | 'removeRules' | 'editNote' | 'reloadRules' | 'erase';

/** A rule that is listed already keeps its date, and its note unless a new one is given. */
function adding(added: SavedRule[]): (rules: SavedRule[]) => SavedRule[] {
  const now = Date.now();
  return (rules) => {
    const dates = new Map(rules.map(({ rule, addedAt }) => [rule, addedAt]));
    const dated = ({ rule, note, addedAt = now }: SavedRule): SavedRule =>
      dates.has(rule) ? { rule, note } : { rule, note, addedAt };
    return checkRules([...rules, ...added.map(dated)]);
  };
}

/** The lists that have the rule. Throws if there is none. */
async function reachesOf(writer: CrawlWriter, input: { rule: string; reach?: RuleReach }): Promise<RuleReach[]> {
  const rule = normalizeRule(input.rule);
  await writer.reload();
  const lists = { crawl: writer.policy.config.blacklist, all: writer.policy.sharedBlacklist };
  const reaches = (input.reach ? [input.reach] : (['crawl', 'all'] as const)).filter((reach) =>
    lists[reach].some((saved) => saved.rule === rule),
  );
  if (reaches.length === 0) throw new CrawldeckError('no-such-rule', { text: input.rule });
  return reaches;
}

export function blacklistHandlers(context: ServiceContext): Handlers<BlacklistName> {
  const { writers, emit, queries, reader } = context;

  function record<Result>(
    name: ActionName,
    input: { crawl: string },
    subject: string,
    work: (recorder: ActionRecorder, writer: CrawlWriter) => Promise<Result>,
  ): Promise<Result> {
    return writers.command(name, input, async (writer) =>
      work(await ActionRecorder.begin(context, writer, name, subject), writer),
    );
  }

  /** Reconciles the rows, and returns `effect` as `onUrl` has filled it by the end or by the deadline. */
  async function reconcile(
    recorder: ActionRecorder,
    effect = noEffect(''),
    onUrl?: UrlListener,
  ): Promise<RuleEffect & { action: Action }> {
    await recorder.save();
    const complete = await waitForRows(context, recorder.writer, () => recorder.reconcile(onUrl));
    return { ...structuredClone(effect), complete, action: recorder.action };
  }

  return {
    block: async (input) => {
      const rule = compileRule(input.rule).text;
      return record('block', input, rule, async (recorder, writer) => {
        await recorder.editBlacklist(input.reach, adding([{ rule, note: input.note }]));
        await writer.logAction('block', { rule, reach: input.reach });
        const effect = noEffect(rule);
        return reconcile(recorder, effect, (url, update) => {
          const blockedBy = update?.blockedBy === undefined ? url.blockedBy : update.blockedBy;
          if (blockedBy === rule) addToEffect(effect, url);
        });
      });
    },

    unblock: async (input) => {
      const rule = normalizeRule(input.rule);
      return record('unblock', input, rule, async (recorder, writer) => {
        for (const reach of await reachesOf(writer, input))
          await recorder.editBlacklist(reach, (rules) => rules.filter((saved) => saved.rule !== rule));
        await writer.logAction('unblock', { rule });
        const effect = noEffect(rule);
        return reconcile(recorder, effect, (url, update) => update?.blockedBy === null && addToEffect(effect, url));
      });
    },

    importRules: async (input) => {
      const rules = checkRules(input.rules);
      return record('importRules', input, '', async (recorder, writer) => {
        await recorder.editBlacklist(input.reach, adding(rules));
        const added = recorder.action.changes.filter(({ before }) => before === null).length;
        await writer.logAction('import', { rules: added });
        return { added, action: (await reconcile(recorder)).action };
      });
    },

    removeRules: async (input) => {
      const unwanted = new Set(input.rules.map(normalizeRule));
      return record('removeRules', input, '', async (recorder, writer) => {
        await recorder.editBlacklist(input.reach, (rules) => rules.filter(({ rule }) => !unwanted.has(rule)));
        const removed = recorder.action.changes.length;
        await writer.logAction('remove-rules', { rules: removed });
        return { removed, action: (await reconcile(recorder)).action };
      });
    },

    editNote: async (input) => {
      const rule = normalizeRule(input.rule);
      const noted = (saved: SavedRule): SavedRule => (saved.rule === rule ? { ...saved, note: input.note } : saved);
      return record('editNote', input, rule, async (recorder, writer) => {
        for (const reach of await reachesOf(writer, input))
          await recorder.editBlacklist(reach, (rules) => rules.map(noted));
        return { action: await recorder.save() };
      });
    },

    reloadRules: (input) =>
      writers.command('reloadRules', input, async (writer) => {
        await writer.reload();
        writer.reconcile().catch((error: unknown) => emit({ type: 'problem', problem: toProblem(error) }));
        return {};
      }),

    erase: async (input) => {
      const rule = compileRule(input.rule);
      const matches = (url: string): boolean => [toAddress(url)].some((address) => address && rule.matches(address));
      return writers.command('erase', input, async (writer) => {
        let removedRoots: string[] = [];
        await writer.edit(({ blacklist, roots }) => {
          removedRoots = roots.filter(matches);
          return {
            blacklist: adding([{ rule: rule.text, note: '' }])(blacklist),
            roots: roots.filter((root) => !matches(root)),
          };
        });
        // Earlier actions may name the erased URLs, and undoing one could bring back a root or lift this block.
        await forgetAllActions(writer);
        await forgetLinkRules(writer, ({ page }) => matches(page));
        const ids: number[] = [];
        await writer.runRowJob(async () => {
          const [erasedHosts, remainingHosts] = [new Set<string>(), new Set<string>()];
          for await (const urls of scanUrls(writer.store.views, null)) {
            for (const url of urls) {
              if (rule.matches(url)) {
                ids.push(url.id);
                erasedHosts.add(hostnameOf(url.key));
              } else if (url.state !== 'skipped') remainingHosts.add(hostnameOf(url.key));
            }
          }
          const isErased = cookiesOnlyOf(erasedHosts, remainingHosts);
          writer.run?.engine.dropCookies(isErased);
          await eraseSavedCookies(writer.location, isErased);
          const remainingSites = new Set([...remainingHosts].map(registrableDomain));
          const signOut = [...erasedHosts].filter((host) => !remainingSites.has(registrableDomain(host)));
          if (writer.access.signIns) await signOutOf(writer, signOut);
          await writer.store.erase(ids);
          // What was folded under the erased pages, or stored against them, is compared and judged again.
          await followPartRules(writer.store, writer.policy, reader);
          await queries.forget(writer.id);
          await writer.location.writeReportCache([]);
          await writer.store.scrub(matches);
          await writer.logAction('erase', { rule: rule.text, urls: ids.length });
        });
        return { urls: ids.length, roots: removedRoots };
      });
    },
  };
}
