import type { Output } from '../../../shared/commands.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import { compileRule, normalizeRule } from '../../crawl/rules/rule.ts';
import { FRONT_RANK, type UrlUpdate } from '../../model/batch.ts';
import type { ScannedUrl } from '../../model/records.ts';
import { parseTypedUrl } from '../../url/typed-url.ts';
import type { Handlers } from '../input/handler-table.ts';
import { withRule } from '../input/steering-rules.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import { addToEffect, addToQueueEffect, noEffect } from '../status/rule-effect.ts';
import { ActionRecorder } from '../undo/recorder.ts';
import { removeRule } from '../undo/remove-rule.ts';

type SteeringName = 'allow' | 'unallow' | 'hold' | 'unhold' | 'moveToFront' | 'overruleSpam';
type RuleInput = { crawl: string; rule: string };

const LISTS = { allow: 'allowed', unallow: 'allowed', hold: 'held', unhold: 'held' } as const;

/** Commands that overrule what the detectors, the queue and the spam signals have decided. */
export function steeringHandlers(context: ServiceContext): Handlers<SteeringName> {
  const { writers } = context;

  async function editList(name: keyof typeof LISTS, input: RuleInput): Promise<Output<'allow'>> {
    const rule = name.startsWith('un') ? normalizeRule(input.rule) : compileRule(input.rule).text;
    const list = LISTS[name];
    return writers.command(name, input, async (writer) => {
      const recorder = await ActionRecorder.begin(context, writer, name, rule);
      const effect = noEffect(rule);
      if (name === 'allow' || name === 'hold') await recorder.edit((config) => withRule(config, list, rule));
      else await removeRule(recorder, list, rule, (url) => addToEffect(effect, url));
      await writer.logAction(name, { rule });
      const action = await recorder.finish((url, update) => update?.verdict && addToQueueEffect(effect, url));
      return { ...effect, action };
    });
  }

  return {
    allow: (input) => editList('allow', input),
    unallow: (input) => editList('unallow', input),
    hold: (input) => editList('hold', input),
    unhold: (input) => editList('unhold', input),

    moveToFront: async (input) => {
      const rule = compileRule(input.rule);
      return writers.command('moveToFront', input, async (writer) => {
        const recorder = await ActionRecorder.begin(context, writer, 'moveToFront', rule.text);
        const effect = noEffect(rule.text);
        const toFront = (url: ScannedUrl): UrlUpdate | undefined => {
          if (url.blockedBy !== null || !rule.matches(url)) return undefined;
          addToQueueEffect(effect, url);
          return { id: url.id, rank: FRONT_RANK };
        };
        await writer.logAction('front', { rule: rule.text });
        await writer.runRowJob(() => writer.updateUrls(['queued'], toFront, recorder.beforeWrite));
        return { ...effect, action: await recorder.save() };
      });
    },

    overruleSpam: async (input) => {
      const { key, href } = parseTypedUrl(input.url);
      return writers.command('overruleSpam', input, (writer) =>
        writer.runRowJob(async () => {
          const row = await writer.store.views.url(key);
          if (!row) throw new CrawldeckError('no-such-url', { url: href });
          await writer.store.index.overruleSpam(row.id, input.honest);
          await writer.logAction(input.honest ? 'spam-overruled' : 'spam-reinstated', { url: href });
          return {};
        }),
      );
    },
  };
}
