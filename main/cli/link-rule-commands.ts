import type { Command } from 'commander';
import { define, type CommonOptions } from './command.ts';
import { withCrawl } from './connection.ts';
import { count, print } from './output.ts';

const RULE_FORMS = `
A rule is PAGES CALL -> ADDRESS. PAGES is a host, or HOST/PATH with "*" as a wildcard. In ADDRESS, {NAME} is the
call's argument of that name, or else the page's form field or parameter. ADDRESS may also be "POST URL BODY", or
"nothing". Written rules go before learnt ones.`;

interface Options extends CommonOptions {
  add?: string;
  remove?: string;
}

export function addLinkRulesCommand(program: Command): void {
  define(program, 'link-rules', 'show or edit the rules that say where script links lead', [
    'link-rules',
    "link-rules --add 'example.org fn_view(id) -> /view.do?board={bbsId}&no={id}'",
  ])
    .option('--add <rule>', 'write a rule')
    .option('--remove <rule>', 'remove a written rule, or forget a learnt one; with --add, replace it')
    .addHelpText('after', RULE_FORMS)
    .action((options: Options) =>
      withCrawl(options, async (service, crawl) => {
        const { add, remove } = options;
        const edits = add !== undefined || remove !== undefined;
        if (edits) await service.editLinkRule({ crawl, add, remove });
        const rules = await service.listLinkRules({ crawl });
        const lines = [
          ...rules.written.flatMap((rule) => [rule, '  written']),
          ...rules.learnt.flatMap(({ rule, calls, page }) => [
            rule,
            `  learnt from ${count(calls, 'call')} at ${page}`,
          ]),
        ];
        print(options, rules, [
          ...(lines.length > 0
            ? lines
            : ['No link rules. They are learnt under --render auto, or written with --add.']),
          ...(edits ? ['', 'Pages that were fetched already get the change from "crawldeck recrawl".'] : []),
        ]);
      }),
    );
}
