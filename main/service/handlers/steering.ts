import { CrawldeckError } from '../../../shared/problem.ts';
import type { RuleEffect } from '../../../shared/rules.ts';
import { compileRule, normalizeRule } from '../../crawl/rules/rule.ts';
import { FRONT_RANK } from '../../model/batch.ts';
import { parseTypedUrl } from '../../url/typed-url.ts';
import { checkRules } from '../input/checks.ts';
import type { Handlers } from '../input/handler-table.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import { addToQueueEffect, noEffect } from '../status/rule-effect.ts';

type SteeringName = 'allow' | 'unallow' | 'hold' | 'unhold' | 'moveToFront' | 'overruleSpam';
type RuleInput = { crawl: string; rule: string };

/** Commands that overrule what the detectors, the queue and the spam signals have decided. */
export function steeringHandlers({ writers }: ServiceContext): Handlers<SteeringName> {
  /** Allowing and holding contradict each other, so adding a rule to one list takes it off the other. */
  async function editList(name: 'allow' | 'unallow' | 'hold' | 'unhold', input: RuleInput): Promise<RuleEffect> {
    const rule = name.startsWith('un') ? normalizeRule(input.rule) : compileRule(input.rule).text;
    const [list, otherList] = name.endsWith('allow') ? (['allowed', 'held'] as const) : (['held', 'allowed'] as const);
    return writers.command(name, input, async (writer) => {
      await writer.edit((config) => {
        const without = (of: 'allowed' | 'held'): typeof config.held =>
          config[of].filter((saved) => saved.rule !== rule);
        if (!name.startsWith('un'))
          return {
            [list]: checkRules([...config[list], { rule, note: '', addedAt: Date.now() }]),
            [otherList]: without(otherList),
          };
        if (without(list).length === config[list].length)
          throw new CrawldeckError('no-such-rule', { text: input.rule });
        return { [list]: without(list) };
      });
      await writer.logAction(name, { rule });
      const effect = noEffect(rule);
      await writer.reconcile((url, update) => update?.verdict && addToQueueEffect(effect, url));
      return effect;
    });
  }

  return {
    allow: (input) => editList('allow', input),
    unallow: (input) => editList('unallow', input).then(() => ({})),
    hold: (input) => editList('hold', input),
    unhold: (input) => editList('unhold', input),

    moveToFront: async (input) => {
      const rule = compileRule(input.rule);
      return writers.command('moveToFront', input, async (writer) => {
        const effect = noEffect(rule.text);
        await writer.logAction('front', { rule: rule.text });
        await writer.runRowJob(() =>
          writer.updateUrls(['queued'], (url) => {
            if (url.blockedBy !== null || !rule.matches(url)) return undefined;
            addToQueueEffect(effect, url);
            return { id: url.id, rank: FRONT_RANK };
          }),
        );
        return effect;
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
