import { addChangeCommands } from './change-commands.ts';
import { addCompletenessCommand } from './completeness-command.ts';
import { addCostsCommand } from './cost-commands.ts';
import { addLinkRulesCommand } from './link-rule-commands.ts';
import { addListSettingCommands } from './list-setting-commands.ts';
import { addSaveCommand } from './save-command.ts';
import { addUndoCommands } from './undo-commands.ts';
import { addWatchCommands } from './watch-commands.ts';
import { Command, CommanderError } from 'commander';
import { CrawldeckError, isUsageProblem, toProblem } from '../../shared/problem.ts';
import { VERSION } from '../../shared/version.ts';
import { addAssistantCommands } from './assistant-commands.ts';
import { addCrawlCommands } from './crawl-commands.ts';
import { addExportCommand } from './export-command.ts';
import { addImportCommand } from './import-command.ts';
import { addInspectCommands } from './inspect-commands.ts';
import { EXIT, tell } from './output.ts';
import { addPageCommand } from './page-command.ts';
import { addPagesCommand } from './pages-command.ts';
import { addReplayCommand } from './replay-command.ts';
import { addDismissCommand } from './dismiss-command.ts';
import { addReportCommand } from './report-command.ts';
import { addRuleCommands } from './rule-commands.ts';
import { addSearchCommands } from './search-commands.ts';
import { addServeCommand, openApp } from './serve-commands.ts';
import { addWorkerCommands } from './worker-commands.ts';

const EXAMPLES = `
Examples:
  crawldeck                                open the desktop app
  crawldeck demo                           crawl the built-in demo site
  crawldeck crawl https://example.org/     crawl a site into the library
  crawldeck search "write-ahead log"       search the latest crawl
  crawldeck why https://example.org/a      ask what happened to a URL
  crawldeck crawl --help                   the options of one command

Exit status: 0 done, 1 failed, 2 wrong usage, 3 --fail-on found something, 130 interrupted with everything saved.`;

/** Makes an error name the option that was typed, `--per-host`, in place of the service's setting, `perHost`. */
function inOptionTerms(error: unknown): unknown {
  if (!(error instanceof CrawldeckError) || error.code !== 'bad-input') return error;
  const [first = '', ...rest] = String(error.facts.field).split('.');
  const name = first === 'access' ? (rest[1]?.replace(/^headers$/, 'header') ?? rest[0] ?? first) : first;
  const flag =
    name === 'traps'
      ? `--trap ${rest.join('.')}`
      : `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const typed = process.argv.some((argument) => argument.split('=')[0] === flag.split(' ')[0]);
  return typed ? new CrawldeckError('bad-input', { ...error.facts, field: flag }) : error;
}

/** Prints an error, and returns the exit status for it. */
function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
  if (process.env.CRAWLDECK_DEBUG) console.error(error);
  const problem = toProblem(inOptionTerms(error));
  tell(`crawldeck: ${problem.message}`);
  return isUsageProblem(problem) ? EXIT.usage : EXIT.failed;
}

/** Lets --data, --store and --json stand before the command too. */
function commandFirst(words: string[]): string[] {
  let start = 0;
  while (/^--(json|(data|store)(=.*)?)$/.test(words[start] ?? ''))
    start += /^--(data|store)$/.test(words[start] ?? '') ? 2 : 1;
  const command = words[start];
  return command === undefined ? words : [command, ...words.toSpliced(start, 1)];
}

const program = new Command('crawldeck')
  .description('A web crawler that you can watch and steer, with local search.')
  .version(VERSION, '--version')
  .exitOverride()
  .enablePositionalOptions()
  .configureOutput({ outputError: (message) => tell(message.trim().replace(/^error:/, 'crawldeck:')) })
  .addHelpText('after', EXAMPLES);
const GROUPS = {
  'Crawling:': [addCrawlCommands, addImportCommand],
  'Searching:': [addSearchCommands, addServeCommand, addReplayCommand],
  'Watching:': [addWatchCommands],
  'Steering:': [addRuleCommands, addListSettingCommands, addLinkRulesCommand, addUndoCommands],
  'Looking into a crawl:': [
    addPagesCommand,
    addInspectCommands,
    addChangeCommands,
    addCostsCommand,
    addReportCommand,
    addDismissCommand,
    addCompletenessCommand,
    addExportCommand,
    addSaveCommand,
    addPageCommand,
  ],
  'For assistants and scripts:': [addAssistantCommands],
  'On several machines:': [addWorkerCommands],
};
for (const [heading, adders] of Object.entries(GROUPS)) for (const add of adders) add(program.commandsGroup(heading));
program.commandsGroup('Help:').helpCommand(true);

// As in `crawldeck export urls | head`.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? EXIT.done : report(error)),
);
process.stderr.on('error', () => undefined);
process.on('uncaughtException', (error) => process.exit(report(error)));

try {
  const words = process.argv.slice(2);
  await (words.length === 0 ? openApp() : program.parseAsync(commandFirst(words), { from: 'user' }));
} catch (error) {
  process.exitCode = report(error);
}
