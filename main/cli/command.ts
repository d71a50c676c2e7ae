import { InvalidArgumentError, Option, type Command } from 'commander';
import { isStoreAddress, withoutStorePassword } from '../../shared/cluster.ts';
import { CrawldeckError } from '../../shared/problem.ts';

export interface CommonOptions {
  /** What --data or --store names. A database's address may hold a password, so it is never shown. */
  data?: string;
  json?: boolean;
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text.trim())) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

/** An unset variable in a script must not come to mean the current folder. */
function folderName(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It must name a folder.');
  return text;
}

function takeStoreAsData(command: Command): void {
  const { store } = command.opts<{ store?: string }>();
  if (store === undefined) return;
  if (!isStoreAddress(store)) throw new CrawldeckError('bad-store');
  command.setOptionValue('data', store);
  // Other users of the machine can list its processes with their arguments.
  process.title = withoutStorePassword(['crawldeck', ...process.argv.slice(2)].join(' '));
}

/** Adds a subcommand with the options that all have, and examples at the foot of its help. */
export function define(program: Command, usage: string, description: string, examples: string[]): Command {
  return program
    .command(usage)
    .description(description)
    .addOption(new Option('--data <dir>', "the crawl's folder (default: in the library)").argParser(folderName))
    .addOption(new Option('--store <url>', 'a crawl in PostgreSQL, as postgres://USER@HOST/DATABASE').conflicts('data'))
    .hook('preAction', takeStoreAsData)
    .addOption(new Option('--json', 'print one JSON value'))
    .addHelpText('after', `\nExamples:\n${examples.map((example) => `  crawldeck ${example}`).join('\n')}`);
}
