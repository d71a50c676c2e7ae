import { InvalidArgumentError, type Command } from 'commander';
import { define, wholeNumber, type CommonOptions } from './command.ts';
import { withCrawl } from './connection.ts';
import { count, print } from './output.ts';
import { hintAtResume } from './rule-commands.ts';

const PARAMETER_FORMS = `
A parameter is NAME on every host, HOST?NAME on one, or HOST/PATH?NAME under a path. "*" in NAME is a wildcard.`;

function gap(text: string): number | 'none' {
  if (!/^(\d+|none)$/.test(text)) throw new InvalidArgumentError('It must be whole milliseconds, or "none".');
  return text === 'none' ? text : wholeNumber(text);
}

/** Unlike `set --host-delay` and `set --ignore-param`, these keep the list's other entries. */
export function addListSettingCommands(program: Command): void {
  define(program, 'pace', 'set the gap between requests for these hosts alone', [
    'pace 5000 slow.example.org',
    'pace none slow.example.org',
  ])
    .argument('<ms>', 'milliseconds, or "none" for the usual gap', gap)
    .argument('<hosts...>')
    .action((ms: number | 'none', hosts: string[], options: CommonOptions) =>
      withCrawl(options, async (service, crawl) => {
        const delay = ms === 'none' ? null : ms;
        const answer = await service.setPace({ crawl, paces: hosts.map((host) => ({ host, delay })) });
        const pace = (gapMs: number | null): string => (gapMs === null ? 'the usual gap' : `${gapMs} ms`);
        print(
          options,
          answer,
          answer.before.map((was) => `${was.host}: ${pace(delay)} (was ${pace(was.delay)}).`),
        );
      }),
    );

  const commands = [
    ['ignore', 'ignoreParameter', 'count URLs that differ only in a parameter as one', 'Ignoring', 'folded'],
    ['unignore', 'unignoreParameter', 'tell such URLs apart again', 'No longer ignoring', 'back'],
  ] as const;
  for (const [name, command, description, verb, outcome] of commands) {
    define(program, `${name} <parameter>`, description, [`${name} sid`, `${name} 'example.org/shop/?sort'`])
      .addHelpText('after', PARAMETER_FORMS)
      .action((rule: string, options: CommonOptions) =>
        withCrawl(options, async (service, crawl) => {
          const effect = await service[command]({ crawl, rule });
          print(options, effect, [`${verb} ${effect.rule}: ${count(effect.total, 'URL')} ${outcome}.`]);
          await hintAtResume(service, crawl, options);
        }),
      );
  }
}
