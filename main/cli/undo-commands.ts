import { Option, type Command } from 'commander';
import type { ActionSummary } from '../../shared/actions.ts';
import { describeReason } from '../../shared/codes/reasons.ts';
import { RemedyKind } from '../../shared/remedies.ts';
import { describeAction } from '../../shared/text/actions.ts';
import type { Why } from '../../shared/urls.ts';
import { define, wholeNumber, type CommonOptions } from './command.ts';
import { interruption, nextEnd, withCrawl } from './connection.ts';
import { count, EXIT, print } from './output.ts';

function actionLine(action: ActionSummary): string {
  return `${String(action.id).padStart(4)}  ${new Date(action.at).toLocaleString('sv')}  ${describeAction(action, 'en')}`;
}

function undo(action: number | undefined, options: CommonOptions & { list?: boolean }): Promise<void> {
  return withCrawl(options, async (service, crawl) => {
    if (options.list) {
      const actions = await service.listActions({ crawl });
      return print(options, actions, actions.length > 0 ? actions.map(actionLine) : ['Nothing to undo.']);
    }
    const answer = await service.undo({ crawl, action });
    const { undone, urls, complete } = answer;
    const hadEffect = undone.changes.length + undone.urls > 0;
    const effect = hadEffect ? `${complete ? '' : 'so far '}${count(urls, 'URL')}` : 'it had changed nothing';
    print(options, answer, [`Undone: ${describeAction(undone, 'en')} (${effect}).`]);
  });
}

function outcomeLine({ url, revisit, ...why }: Why): string {
  const { state, reason, evidence } = revisit ?? why;
  return `${url}: ${state}.${reason === null ? '' : ` ${describeReason(reason, evidence, 'cli')}`}`;
}

function fetchPage(url: string, options: CommonOptions & { by: RemedyKind; dryRun?: boolean }): Promise<void> {
  return withCrawl(options, async (service, crawl, { subscribe }) => {
    const input = { crawl, url, kind: options.by };
    if (options.dryRun) {
      const effect = await service.previewRemedy(input);
      const examples = effect.examples.map((example) => `  ${example.url}`);
      return print(options, effect, [`Would fetch ${count(effect.queued, 'known URL')}.`, ...examples]);
    }
    const ended = nextEnd(subscribe);
    const { action, started } = await service.applyRemedy(input);
    if (started) await Promise.race([ended, interruption().then(() => service.leaveCrawl({ crawl }))]);
    const [why, { phase }] = [await service.why({ crawl, url }), await service.status({ crawl })];
    const { state } = why.revisit ?? why;
    const waits = state === 'queued' && !started;
    const hint =
      phase === 'running' ? 'The running crawl will fetch it.' : 'Go on with "crawldeck resume" to fetch it.';
    print(options, { ...why, action }, [outcomeLine(why), waits && hint]);
    if (started && ['queued', 'skipped', 'held', 'failed'].includes(state)) process.exitCode = EXIT.failed;
  });
}

export function addUndoCommands(program: Command): void {
  define(program, 'fetch <url>', 'fetch one page that the scope, a limit, a hold or a detector kept out', [
    'fetch https://other.example/article',
    'fetch https://example.org/events/2031-05 --by allow-trap --dry-run',
  ])
    .addOption(
      new Option('--by <remedy>', 'a wider remedy that "crawldeck why" offers for the URL')
        .choices(RemedyKind.options)
        .default('fetch-page'),
    )
    .option('--dry-run', 'show what would be fetched, and change nothing')
    .action(fetchPage);

  define(program, 'undo', 'reverse just what the latest action changed, or an earlier one', [
    'undo',
    'undo --list',
    'undo 12',
  ])
    .argument('[number]', 'of the action, as --list shows it', wholeNumber)
    .option('--list', 'list the actions that can be undone, latest first')
    .action(undo);
}
