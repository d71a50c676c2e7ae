import { isStoreAddress } from '../../shared/cluster.ts';
import type { Service } from '../../shared/commands.ts';
import type { FeedRow, ServiceEvent } from '../../shared/events.ts';
import type { Mend, Missed, MissedReport } from '../../shared/missed.ts';
import { describeMissed } from '../../shared/text/missed.ts';
import type { CommonOptions } from './command.ts';
import { count, tell } from './output.ts';

/** A shorter crawl says it all at its end. */
const FIRST_LOOK_MS = 10_000;
const LOOK_EVERY_MS = 60_000;
const TELLING_EVIDENCE = ['login', 'scriptLinks', 'needsScript', 'loadsContent', 'wantsPost', 'clicksWithheld'];
const TELLING_REASONS = /^(nofollow|too-large.*|unreadable|encrypted|unsupported-format|login-required)$/;

/** A value may come from a crawled page, and the line is meant to be pasted into a shell. */
const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** The option that names the same crawl again. */
export function crawlOption({ data }: CommonOptions): string {
  return data === undefined ? '' : ` ${isStoreAddress(data) ? '--store' : '--data'} ${quoted(data)}`;
}

function commandFor(mend: Mend): string {
  if (mend.by !== 'settings') return mend.by === 'sign-in' ? 'resume --cookies FILE' : 'recrawl';
  const flags = Object.entries(mend.settings).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    return [value].flat().map((one) => `${flag} ${quoted(String(one))}`);
  });
  // A page that looked whole may have more with its scripts too, so all are asked for again.
  return `${mend.settings.render ? 'recrawl' : 'resume'} ${flags.join(' ')}`;
}

type Told = Missed & { message: string; command: string | null };

/** Adds the sentence and the command line that mends it. The options that name the crawl are left to the reader. */
function told(missed: Missed): Told {
  const command = missed.mend && `crawldeck ${commandFor(missed.mend)}`;
  return { ...missed, message: describeMissed(missed, 'cli'), command };
}

/** The fields that --json adds to a status. */
export type ToldReport = Omit<MissedReport, 'missed'> & { missed: Told[] };

export async function askMissed(service: Service, crawl: string): Promise<ToldReport> {
  const report = await service.listMissed({ crawl });
  return { ...report, missed: report.missed.map(told) };
}

export function missedLines(missed: Told[], options: CommonOptions): string[] {
  return missed.flatMap(({ message, example, command, mend }) => {
    const how = mend?.by === 'sign-in' ? "To sign in with a browser's cookies.txt" : 'To mend it';
    const next = command ? `${how}: ${command}` : `For the reason: crawldeck why ${quoted(example)}`;
    return [`Missed: ${message}`, `  For example: ${example}`, `  ${next}${crawlOption(options)}`];
  });
}

export const savedFilesLine = ({ savedFiles }: Pick<MissedReport, 'savedFiles'>): string | false =>
  savedFiles > 0 && `Besides the pages, ${count(savedFiles, 'file')} saved; they count as fetched.`;

const isTelling = ({ reason, evidence }: FeedRow): boolean =>
  TELLING_REASONS.test(reason ?? '') || TELLING_EVIDENCE.some((name) => evidence?.[name] !== undefined);

/** Names each kind once while a crawl runs. It asks only after the feed has shown a sign, so most crawls never do. */
export function watchForMissed(service: Service, beforeTelling: () => void): (event: ServiceEvent) => void {
  const named = new Set<string>();
  let [hasSign, isOver, lookAt] = [false, false, performance.now() + FIRST_LOOK_MS];
  async function look(crawl: string): Promise<void> {
    for (const { kind, message, example } of (await askMissed(service, crawl)).missed) {
      if (isOver || named.has(kind)) continue;
      named.add(kind);
      beforeTelling();
      tell(`Missed so far: ${message} For example: ${example} ("crawldeck status" says how to mend it.)`);
    }
  }
  return (event) => {
    isOver ||= event.type === 'ended';
    if (event.type !== 'progress') return;
    hasSign ||= event.feed.some(isTelling);
    if (!hasSign || performance.now() < lookAt) return;
    [hasSign, lookAt] = [false, performance.now() + LOOK_EVERY_MS];
    // If it fails, the crawl's end will say why.
    look(event.crawl).catch(() => undefined);
  };
}
