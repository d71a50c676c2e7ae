import { countWaiting } from '../../shared/urls.ts';
import type { Command } from 'commander';
import type { Service } from '../../shared/commands.ts';
import type { ListOptions } from '../../shared/lists.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import type { RuleEffect, RulePreview, RuleRow, SavedRule } from '../../shared/rules.ts';
import { define, type CommonOptions } from './command.ts';
import { withCrawl } from './connection.ts';
import { listOptions, repeated, rulesOf } from './lists.ts';
import { count, print, tell } from './output.ts';

const MAX_SHOWN_ROOTS = 10;
const RULE_FORMS = `
A rule is a URL prefix (http://example.org/calendar/), a host (example.org), a glob (*/print/*),
a pattern as the app shows it, param:NAME=VALUE, exact:URL or re:EXPRESSION.`;

function effectLine(verb: string, { rule, total, queued, indexed, held, complete }: RuleEffect): string {
  return `${verb} ${rule}: ${complete ? '' : 'so far '}${count(total, 'URL')} (${queued} queued, ${indexed} indexed, ${held} held).`;
}

export async function hintAtResume(service: Service, crawl: string, { json }: CommonOptions): Promise<void> {
  const status = await service.status({ crawl });
  if (!json && countWaiting(status) > 0 && status.phase !== 'running')
    tell(`${count(countWaiting(status), 'URL')} queued: go on with "crawldeck resume".`);
}

interface BlockOptions extends CommonOptions, ListOptions {
  note?: string;
  all?: boolean;
  dryRun?: boolean;
  file?: string[];
  preset?: string;
}

/** Undefined unless a file or preset is named. */
async function listedRules(service: Service, options: BlockOptions, rule?: string): Promise<SavedRule[] | undefined> {
  const { file, preset, note = '' } = options;
  if (file === undefined && preset === undefined) return undefined;
  const rules = await rulesOf(service, file ?? [], preset === undefined ? [] : [preset], options);
  return rule === undefined ? rules : [...rules, { rule, note }];
}

function required(rule: string | undefined): string {
  if (rule !== undefined) return rule;
  throw new CrawldeckError('bad-input', { field: 'The rule', detail: 'give one, or --file or --preset' });
}

function previewLines(effect: RulePreview, verb = 'Would block'): string[] {
  const examples = effect.examples.map(({ state, url }) => `  ${state.padEnd(10)} ${url}`);
  return [
    effectLine(verb, effect),
    ...(effect.blocked > 0 ? [`${effect.blocked} of them blocked already.`] : []),
    ...examples,
  ];
}

function preview(rule: string | undefined, options: BlockOptions): Promise<void> {
  return withCrawl(options, async (service, crawl) => {
    const rules = await listedRules(service, options, rule);
    await service.checkRules({ crawl, rules: rules?.map((saved) => saved.rule) ?? [required(rule)] });
    if (!rules) {
      const effect = await service.previewBlock({ crawl, rule: required(rule) });
      return print(options, effect, previewLines(effect));
    }
    const effects: RulePreview[] = [];
    for (const { rule } of rules) effects.push(await service.previewBlock({ crawl, rule }));
    const matching = effects.filter(({ total }) => total > 0);
    const summary = `Rules that take a known URL: ${matching.length} of ${effects.length}.`;
    print(options, effects, [...matching.flatMap((effect) => previewLines(effect)), summary]);
  });
}

function block(rule: string | undefined, options: BlockOptions): Promise<void> {
  if (options.dryRun) return preview(rule, options);
  return withCrawl(options, async (service, crawl) => {
    const reach = options.all ? 'all' : 'crawl';
    const rules = await listedRules(service, options, rule);
    if (rules) {
      const answer = await service.importRules({ crawl, rules, reach });
      return print(options, answer, [`Added ${count(answer.added, 'rule')}.`]);
    }
    const effect = await service.block({ crawl, rule: required(rule), note: options.note, reach });
    print(options, effect, [
      effectLine(effect.action.changes.some(({ before }) => before === null) ? 'Blocked' : 'Blocked already', effect),
    ]);
  });
}

function unblock(rule: string | undefined, options: BlockOptions): Promise<void> {
  return withCrawl(options, async (service, crawl) => {
    const reach = options.all ? 'all' : undefined;
    const rules = (await listedRules(service, options, rule))?.map((saved) => saved.rule);
    if (rules) {
      const answer = await service.removeRules({ crawl, rules, reach });
      print(options, answer, [`Removed ${count(answer.removed, 'rule')}.`]);
    } else {
      const effect = await service.unblock({ crawl, rule: required(rule), reach });
      print(options, effect, [effectLine('Unblocked', effect)]);
    }
    await hintAtResume(service, crawl, options);
  });
}

function blockedLine({ rule, hits, reach, note }: RuleRow): string {
  return `blocked  ${rule}  (${count(hits, 'hit')}${reach === 'all' ? ', all crawls' : ''})${note && `  # ${note}`}`;
}

function listRules(options: CommonOptions): Promise<void> {
  return withCrawl(options, async (service, crawl) => {
    const rules = await service.listRules({ crawl });
    const lines = [
      ...rules.blacklist.map(blockedLine),
      ...rules.allowed.map(({ rule }) => `allowed  ${rule}`),
      ...rules.held.map(({ rule }) => `held     ${rule}`),
      ...rules.ignored.map(({ rule }) => `ignored  ${rule}`),
    ];
    print(options, rules, lines.length > 0 ? lines : ['No rules.']);
  });
}

function rootLines(verb: string, roots: string[]): string[] {
  const shown = roots.slice(0, MAX_SHOWN_ROOTS).map((root) => `  ${root}`);
  return roots.length > 0 ? [`${verb} ${count(roots.length, 'root')}:`, ...shown] : [];
}

function erase(
  rule: string | undefined,
  options: CommonOptions & { everything?: boolean; dryRun?: boolean },
): Promise<void> {
  return withCrawl(options, async (service, crawl) => {
    if ((rule === undefined) !== (options.everything === true))
      throw new CrawldeckError('bad-input', { field: 'erase', detail: 'give either a rule or --everything' });
    if (options.dryRun) {
      const effect = await service.previewBlock({ crawl, rule: rule ?? 're:.' });
      return print(options, effect, [
        ...previewLines(effect, 'Would erase'),
        ...rootLines('Would remove', effect.roots),
      ]);
    }
    if (rule === undefined)
      return print(options, await service.deleteCrawl({ crawl }), [`Deleted the crawl in ${crawl}`]);
    const answer = await service.erase({ crawl, rule });
    print(options, answer, [
      `Erased ${count(answer.urls, 'URL')}, and blocked the rule.`,
      ...rootLines('Removed', answer.roots),
    ]);
  });
}

export function addRuleCommands(program: Command): void {
  const blocking = define(
    program,
    'block [rule]',
    'blacklist URLs; on a running crawl it is in force when this returns',
    ['block https://example.org/calendar/ --note "endless"', "block '*/print/*' --dry-run", 'block --preset wiki'],
  )
    .option('--note <text>', 'why')
    .option('--all', 'for all crawls')
    .option('--dry-run', 'show what would be taken, and change nothing')
    .option('--file <file>', 'import rules from text, CSV or JSON; repeatable', repeated)
    .option('--preset <name>', 'import a ready list: wiki, forum, shop, share-and-login')
    .addHelpText('after', RULE_FORMS)
    .action(block);

  const unblocking = define(
    program,
    'unblock [rule]',
    'take a rule off the blacklist; queue and index are restored without fetching',
    ['unblock https://example.org/calendar/', 'unblock --preset wiki'],
  )
    .option('--all', 'from the list for all crawls')
    .option('--file <file>', 'take off the rules of a file; repeatable', repeated)
    .option('--preset <name>', 'take off the rules of a ready list')
    .addHelpText('after', RULE_FORMS)
    .action(unblock);
  for (const command of [blocking, unblocking]) for (const option of listOptions('--file')) command.addOption(option);

  const steering = [
    ['allow', 'Allowed', 'release a held pattern and keep the detectors off it'],
    ['hold', 'Held', 'keep matching URLs out of the queue until unhold or allow'],
    ['unhold', 'Released', 'lift a hold'],
  ] as const;
  for (const [name, verb, description] of steering) {
    define(program, `${name} <rule>`, description, [`${name} 'example.org/events/{date}'`])
      .addHelpText('after', RULE_FORMS)
      .action((rule: string, options: CommonOptions) =>
        withCrawl(options, async (service, crawl) => {
          const effect = await service[name]({ crawl, rule });
          print(options, effect, [effectLine(verb, effect)]);
          if (name !== 'hold') await hintAtResume(service, crawl, options);
        }),
      );
  }

  define(program, 'unallow <rule>', 'leave an allowed pattern to the detectors again', [
    "unallow 'example.org/events/{date}'",
  ]).action((rule: string, options: CommonOptions) =>
    withCrawl(options, async (service, crawl) =>
      print(options, await service.unallow({ crawl, rule }), [`No longer allowed: ${rule}`]),
    ),
  );

  define(program, 'note <rule> <text>', "change a blacklist rule's note; an empty text clears it", [
    "note '*/print/*' 'copies of the articles'",
  ]).action((rule: string, note: string, options: CommonOptions) =>
    withCrawl(options, async (service, crawl) =>
      print(options, await service.editNote({ crawl, rule, note }), [`Saved the note of ${rule}`]),
    ),
  );

  define(program, 'rules', 'list the blacklist with its hits, and what is allowed, held or ignored', ['rules']).action(
    listRules,
  );

  define(program, 'retry [rule]', 'queue failed URLs again, and try parked hosts again', [
    'retry',
    'retry example.org',
  ]).action((rule: string | undefined, options: CommonOptions) =>
    withCrawl(options, async (service, crawl) => {
      const answer = await service.retry({ crawl, rule });
      print(options, answer, [`Queued ${count(answer.urls, 'failed URL')} again.`]);
      await hintAtResume(service, crawl, options);
    }),
  );

  define(
    program,
    'erase [rule]',
    'destroy all that is stored of matching URLs, or of the whole crawl; there is no undo',
    ['erase exact:https://example.org/private.html', 'erase example.org', 'erase --everything --data ./docs-crawl'],
  )
    .option('--everything', 'delete the whole crawl')
    .option('--dry-run', 'show what would be erased, and change nothing')
    .action(erase);
}
