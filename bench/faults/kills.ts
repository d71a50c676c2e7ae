import { setTimeout as sleep } from 'node:timers/promises';
import { createService } from '../../main/service/service.ts';
import { serviceOver } from '../../shared/commands.ts';
import { range, type Random } from '../traps/random.ts';
import { until, type Trial } from './trial.ts';

type Process = ReturnType<Trial['start']>;

/** The URLs whose response is in the folder and that await no revisit, read as any other process would. */
async function committedUrls(trial: Trial) {
  const { dispatch, close } = createService({ library: trial.library });
  const { rows } = await serviceOver(dispatch).listUrls({ crawl: trial.data, limit: 5000 });
  await close();
  const done = rows.filter(({ state, revisit }) => (state === 'indexed' || state === 'duplicate') && !revisit);
  return new Set(done.map(({ url }) => url));
}

/** The requests that follow a host's last new one. There a recrawl fetches a few pages again, to tell noise from edits. */
function noiseChecksIn({ web: { log } }: Trial) {
  const isFirst = ({ host, path }: (typeof log)[number], at: number) =>
    log.findIndex((other) => other.host === host && other.path === path) === at;
  const lastNew = new Map(log.flatMap((request, at) => (isFirst(request, at) ? [[request.host, at] as const] : [])));
  return new Set(log.filter(({ host }, at) => at > lastNew.get(host)!));
}

/** Kills, and remembers what was committed by then: none of that may be asked for again. */
function killer(trial: Trial) {
  const marks: { at: number; committed: Set<string> }[] = [];
  return {
    async kill(process: Process) {
      if (process.over) throw new Error(`It ended before it could be killed. ${process.said}`);
      await process.kill();
      marks.push({ at: trial.web.log.length, committed: await committedUrls(trial) });
    },
    askedAgain: (allowed = new Set<object>()) =>
      marks.flatMap(({ at, committed }) =>
        trial.web.log
          .slice(at)
          .filter((request) => !allowed.has(request))
          .map(({ host, path }) => trial.web.origins[host] + path)
          .filter((url) => committed.has(url))
          .map((url) => `asked again for ${url}`),
      ),
  };
}

/** Somewhere in the next part of the work, and at any point between two requests. */
async function seededMoment(trial: Trial, process: Process, random: Random, kills: number) {
  const share = (trial.shape.hosts * trial.shape.pagesPerHost) / (kills + 1);
  await trial.requests(random.between(1, share), process);
  await sleep(random.between(0, 20));
}

/** A crawl that saved only at its end would pass every other check, having nothing committed to ask for again. */
async function stallUntilCommitted(trial: Trial) {
  const { web } = trial;
  web.interfere = () => true;
  const answered = web.log.filter(({ status }) => status !== 404).map(({ host, path }) => web.origins[host] + path);
  await until('all that was answered to be committed', async () => {
    const committed = await sleep(100).then(() => committedUrls(trial));
    return answered.every((url) => committed.has(url));
  });
}

async function killRepeatedly(trial: Trial, first: string[], random: Random, kills: number) {
  const { kill, askedAgain } = killer(trial);
  let process = trial.start(first);
  for (let done = 0; done < kills; done++) {
    await seededMoment(trial, process, random, kills);
    if (done === 0) await stallUntilCommitted(trial);
    await kill(process);
    trial.web.interfere = null;
    process = trial.start(['resume']);
  }
  await process.succeeded();
  return askedAgain(first.includes('recrawl') ? noiseChecksIn(trial) : undefined);
}

export const killDuringCrawl = (trial: Trial, random: Random, kills: number) =>
  killRepeatedly(trial, trial.crawlArguments, random, kills);

export async function killDuringRecrawl(trial: Trial, random: Random, kills: number) {
  await trial.start(trial.crawlArguments).succeeded();
  trial.web.edition++;
  trial.web.log.length = 0;
  return killRepeatedly(trial, ['recrawl'], random, kills);
}

/** Kills the crawling process just as it has saved a block or an undo, while the rows are following. Each round is two kills. */
export async function killDuringBlockAndUndo(trial: Trial, random: Random, kills: number) {
  const { kill, askedAgain } = killer(trial);
  const { dispatch, close } = createService({ library: trial.library });
  const [service, crawl] = [serviceOver(dispatch), trial.data];
  const faults: string[] = [];
  // Slow enough that the crawl outlasts the kills.
  let process = trial.start([...trial.crawlArguments, '--max-requests-per-minute', '600']);

  async function interrupt(command: 'block' | 'unblock', rule: string) {
    await trial.requests(trial.shape.hosts + random.between(1, 10), process);
    const saved = async () => (await service.exportRules({ crawl })).text.includes(rule) === (command === 'block');
    const asked = service[command]({ crawl, rule }).catch(() => undefined);
    await until(`the ${command} to be saved`, saved);
    await sleep(random.between(0, 10));
    await kill(process);
    await asked;
    process = trial.start(['resume']);
  }

  for (const rule of range(kills / 2).map(() => `*/${random.pick(['guide', 'news', 'people', 'places'])}/*`)) {
    await interrupt('block', rule);
    const blockedFrom = trial.web.log.length;
    await trial.requests(trial.shape.hosts + 5, process);
    const past = trial.web.log.slice(blockedFrom).filter(({ path }) => path.includes(rule.slice(1, -1)));
    faults.push(...past.map(({ path }) => `asked for ${path} while it was blocked`));
    await interrupt('unblock', rule);
  }
  await trial.requests(1, process);
  await service.changeSetup({ crawl, settings: { maxRequestsPerMinute: null } });
  await Promise.all([process.succeeded(), close()]);
  return [...faults, ...askedAgain()];
}
