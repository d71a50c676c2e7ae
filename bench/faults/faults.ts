import { randomFrom, type Random } from '../traps/random.ts';
import { clockJumps, diskFills, networkAway, serverMisbehaves, undisturbed } from './environment.ts';
import { killDuringBlockAndUndo, killDuringCrawl, killDuringRecrawl } from './kills.ts';
import { Trial } from './trial.ts';
import { differences } from './verify.ts';
import { rendererDies, threadDies, windowCloses } from './window.ts';

export const SIZES = {
  quick: { hosts: 3, pagesPerHost: 80, kills: 2, outageSeconds: 5 },
  full: { hosts: 6, pagesPerHost: 250, kills: 16, outageSeconds: 60 },
};

type Size = (typeof SIZES)[keyof typeof SIZES];

/** Takes a crawl to its end, and returns what went wrong on the way. */
type Fault = (trial: Trial, random: Random, size: Size) => Promise<string[]>;

/** At full size there are 50 kills. */
export const FAULTS: Record<string, Fault> = {
  undisturbed,
  'kill-crawl': (trial, random, { kills }) => killDuringCrawl(trial, random, kills + 2),
  'kill-recrawl': (trial, random, { kills }) => killDuringRecrawl(trial, random, kills),
  'kill-block-undo': (trial, random, { kills }) => killDuringBlockAndUndo(trial, random, kills),
  'clock-jumps': clockJumps,
  'disk-fills': diskFills,
  'server-misbehaves': serverMisbehaves,
  'network-away': (trial, _, { outageSeconds }) => networkAway(trial, outageSeconds),
};

/** With those that need Electron, which the tests try in `test/e2e/faults.test.ts`. */
export const ALL_FAULTS: Record<string, Fault> = {
  ...FAULTS,
  'thread-dies': threadDies,
  'renderer-dies': rendererDies,
  'window-closes': windowCloses,
};

export function tryFault(name: string, size: Size, seed: string) {
  return Trial.run({ ...size, copyEvery: 7, answerMs: () => 40 }, async (trial) => {
    const onTheWay = await ALL_FAULTS[name]!(trial, randomFrom(`${name} ${seed}`), size);
    const pages = trial.web.log.filter(({ status }) => status !== 404).map(({ host, path }) => host + path);
    return { wrong: [...onTheWay, ...(await differences(trial))], askedTwice: pages.length - new Set(pages).size };
  });
}
