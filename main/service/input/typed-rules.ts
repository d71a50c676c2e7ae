import type { CommandName } from '../../../shared/commands.ts';
import type { Problem } from '../../../shared/problem.ts';
import type { SavedRule } from '../../../shared/rules.ts';
import type { SettingsChange } from '../../../shared/settings.ts';
import type { Policy } from '../../crawl/admission/policy.ts';
import { refuseOversized } from '../../crawl/rules/expression-rule.ts';
import { ruleDoubts, ruleWarnings } from '../../crawl/rules/rule-warnings.ts';
import { compileRule, normalizeRule } from '../../crawl/rules/rule.ts';
import type { Handlers } from './handler-table.ts';

type All = Handlers<CommandName>;
type Changes = { crawl?: string; blacklist?: SavedRule[]; settings?: SettingsChange };

interface PolicyReader {
  read(crawl: string, work: (open: { policy: Policy }) => Promise<Policy>): Promise<Policy>;
}

const textsOf = (rules: SavedRule[] = []): string[] => rules.map(({ rule }) => rule);

function savedRules({ config, sharedBlacklist }: Policy): Set<string> {
  const listed = textsOf([...config.blacklist, ...config.allowed, ...config.held, ...sharedBlacklist]);
  return new Set([...listed, ...config.settings.include]);
}

/** A rule that is saved already keeps its meaning, as when the window sends back the include rules that it shows. */
const toAdd = (typed: string, saved: Set<string>): string => (saved.has(typed) ? typed : compileRule(typed).text);

/** `/item/{n}` names the path rule that a release saved for it, if there is one, and otherwise the pattern. */
function toRemove(typed: string, saved: Set<string>): string {
  if (saved.has(typed)) return typed;
  refuseOversized(typed);
  const literal = normalizeRule(typed);
  return saved.has(literal) ? literal : compileRule(typed).text;
}

const warned = <Answer>(answer: Answer, warnings: Problem[]): Answer =>
  warnings.length > 0 ? { ...answer, warnings } : answer;

/**
 * Rules enter the service through these commands. Each handler gets them in their saved spelling, so that it cannot
 * tell a typed rule from a saved one, and its answer gains the warnings about them.
 */
export function withTypedRules(handlers: All, readers: PolicyReader): All {
  const policyOf = (crawl: string): Promise<Policy> => readers.read(crawl, async ({ policy }) => policy);
  const savedIn = async (crawl?: string): Promise<Set<string>> =>
    crawl === undefined ? new Set() : savedRules(await policyOf(crawl));
  const warningsIn = async (crawl: string, rules: string[]): Promise<Problem[]> =>
    rules.length > 0 ? ruleWarnings(rules, (await policyOf(crawl)).config.roots) : [];

  const changing =
    <Input extends Changes, Answer>(handler: (input: Input) => Promise<Answer>) =>
    async (input: Input): Promise<Answer> => {
      if (!input.blacklist?.length && !input.settings?.include?.length) return handler(input);
      const saved = await savedIn(input.crawl);
      const blacklist = input.blacklist?.map((each) => ({ ...each, rule: toAdd(each.rule, saved) }));
      const include = input.settings?.include?.map((rule) => toAdd(rule, saved));
      const answer = await handler({ ...input, blacklist, settings: { ...input.settings, include } });
      const crawl = input.crawl ?? (answer as { id: string }).id;
      return warned(answer, [...(await warningsIn(crawl, textsOf(blacklist))), ...ruleDoubts(include ?? [])]);
    };
  const removing =
    <Input extends { crawl: string; rule: string }, Answer>(handler: (input: Input) => Promise<Answer>) =>
    async (input: Input): Promise<Answer> =>
      handler({ ...input, rule: toRemove(input.rule, await savedIn(input.crawl)) });
  const steering =
    <Input, Answer extends { rule: string }>(handler: (input: Input) => Promise<Answer>) =>
    (input: Input): Promise<Answer> =>
      handler(input).then((answer) => warned(answer, ruleDoubts([answer.rule])));

  return {
    ...handlers,
    createCrawl: changing(handlers.createCrawl),
    startDemo: changing(handlers.startDemo),
    resume: changing(handlers.resume),
    recrawl: changing(handlers.recrawl),
    changeSetup: changing(handlers.changeSetup),
    unblock: removing(handlers.unblock),
    editNote: removing(handlers.editNote),
    unallow: removing(handlers.unallow),
    unhold: removing(handlers.unhold),
    allow: steering(handlers.allow),
    hold: steering(handlers.hold),

    async block(input) {
      const effect = await handlers.block(input);
      return warned(effect, await warningsIn(input.crawl, [effect.rule]));
    },

    async importRules(input) {
      const saved = await savedIn(input.crawl);
      const rules = input.rules.map((each) => ({ ...each, rule: toAdd(each.rule, saved) }));
      return warned(await handlers.importRules({ ...input, rules }), await warningsIn(input.crawl, textsOf(rules)));
    },

    async removeRules(input) {
      const saved = await savedIn(input.crawl);
      return handlers.removeRules({ ...input, rules: input.rules.map((rule) => toRemove(rule, saved)) });
    },
  };
}
