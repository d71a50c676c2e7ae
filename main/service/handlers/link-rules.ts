import type { LearntRule } from '../../../shared/link-rules.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import { normalizeLinkRule } from '../../crawl/rules/link-rule.ts';
import { linkRulesNote } from '../../model/link-rules.ts';
import { hostnameOf } from '../../url/canonical.ts';
import type { Handlers } from '../input/handler-table.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import { ActionRecorder } from '../undo/recorder.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';

/** Returns whether there were any. They are derived, so there is no undo: the browser learns them again. */
export async function forgetLinkRules(writer: CrawlWriter, which: (rule: LearntRule) => boolean): Promise<boolean> {
  const all = await writer.store.views.linkRules();
  const hosts = new Set(all.filter(which).map(({ page }) => hostnameOf(page)));
  for (const host of hosts) {
    const kept = all.filter((rule) => hostnameOf(rule.page) === host && !which(rule));
    await writer.write({ notes: { [linkRulesNote(host)]: kept } });
  }
  return hosts.size > 0;
}

export function linkRuleHandlers(context: ServiceContext): Handlers<'editLinkRule'> {
  return {
    async editLinkRule(input) {
      const [added, removed] = [input.add, input.remove].map((text) => text && normalizeLinkRule(text));
      return context.writers.command('editLinkRule', input, async (writer) => {
        const recorder = await ActionRecorder.begin(context, writer, 'changeSetup');
        const wasLearnt = await forgetLinkRules(writer, ({ rule }) => rule === removed);
        await recorder.edit(({ settings }) => {
          const listed = settings.linkRule.map(normalizeLinkRule);
          if (removed && !wasLearnt && !listed.includes(removed))
            throw new CrawldeckError('no-such-rule', { text: removed });
          const others = listed.filter((rule) => rule !== removed && rule !== added);
          return { settings: { ...settings, linkRule: added ? [added, ...others] : others } };
        });
        const { linkRule } = writer.policy.settings;
        await writer.logAction('setting-changed', { name: 'linkRule', value: JSON.stringify(linkRule) });
        const action = await recorder.save();
        await writer.store.flush();
        context.emit({ type: 'changed', crawl: writer.id });
        return { rule: added || null, action };
      });
    },
  };
}
