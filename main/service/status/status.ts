import type { Status } from '../../../shared/progress.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import { needsReview } from '../../../shared/trap-standing.ts';
import { noCounts } from '../../../shared/urls.ts';
import type { Policy } from '../../crawl/admission/policy.ts';
import type { RuleSet } from '../../crawl/rules/rule-set.ts';
import { blankNotes } from '../../model/records.ts';
import { countWaitingRevisits, type Totals } from '../../model/totals.ts';
import type { StoreViews } from '../../store/interfaces/store.ts';
import { toAddress } from '../../url/canonical.ts';
import { suspectParameter } from './trap-parameter.ts';

/** The rule that was made for a trap, or else one that matches all its samples. */
function ruleCovering(
  { pattern, suggestedRule, samples }: Omit<TrapRow, 'ruling'>,
  rules: RuleSet,
  has: (rule: string) => boolean,
): string | undefined {
  const matches = samples.flatMap((url) => toAddress(url) ?? []).map((address) => rules.firstMatch(address));
  return [suggestedRule, pattern].find(has) ?? (matches.includes(undefined) ? undefined : matches[0]);
}

/** The detections, each with the operator's ruling on it, if there is one. */
export async function trapRows(views: StoreViews, policy: Policy): Promise<TrapRow[]> {
  return (await views.detections()).map((detection) => {
    const trap = { ...detection, parameter: suspectParameter(detection, policy.settings.ignoreParam) };
    const blocked = ruleCovering(trap, policy.blacklist, (rule) => policy.hasBlacklistRule(rule));
    const allowed = ruleCovering(trap, policy.allowed, (rule) =>
      policy.config.allowed.some((saved) => saved.rule === rule),
    );
    const rule = blocked ?? allowed;
    if (rule === undefined) return { ...trap, ruling: null };
    const [action, list] =
      blocked === undefined ? (['allowed', 'allowed'] as const) : (['blocked', 'blacklist'] as const);
    const isInOwnList = policy.config[list].some((saved) => saved.rule === rule);
    return { ...trap, ruling: { action, rule, own: isInOwnList && [trap.suggestedRule, trap.pattern].includes(rule) } };
  });
}

export async function countOpenTraps(views: StoreViews, policy: Policy): Promise<number> {
  return (await trapRows(views, policy)).filter(needsReview).length;
}

export function blankStatus(): Status {
  const { phase, ending, problem, elapsedMs, linksBack, requests, wasted, outOfTime } = blankNotes;
  const idle = { pagesPerSecond: 0, secondsLeft: null, timeLeft: null, elsewhere: false };
  return {
    phase,
    counts: noCounts(),
    revisits: 0,
    failedRevisits: 0,
    ending,
    problem,
    elapsedMs,
    linksBack,
    requests,
    wasted,
    outOfTime,
    traps: 0,
    parkedHosts: 0,
    changes: null,
    ...idle,
  };
}

/** A crawl's status as its store has it, but for the totals if they are given. */
export async function storedStatus(views: StoreViews, traps: number, recounted?: Totals): Promise<Status> {
  const parked = await views.parkedHosts();
  const resumesAt = parked.reduce((first, { parking }) => Math.min(first, parking.until ?? Infinity), Infinity);
  const { phase, ending, problem, elapsedMs, linksBack, requests, wasted, outOfTime, recrawls } = await views.notes();
  const totals = recounted ?? (await views.totals());
  return {
    ...blankStatus(),
    ...{ phase, ending, problem, elapsedMs, linksBack, requests, wasted, outOfTime, traps },
    counts: totals.counts,
    revisits: countWaitingRevisits(totals),
    failedRevisits: totals.revisits.failed,
    parkedHosts: parked.length,
    ...(phase === 'finished' && ending === 'parked' && resumesAt < Infinity && { resumesAt }),
    changes: recrawls > 0 ? await views.changes() : null,
  };
}

export function isUnderWay({ phase }: Pick<Status, 'phase'>): boolean {
  return phase === 'running' || phase === 'paused';
}

/** The status of a crawl whose process has died. What it was fetching counts as queued, as it will be on reopening. */
export function interrupted(status: Status): Status {
  const { queued, fetching } = status.counts;
  return { ...status, phase: 'interrupted', counts: { ...status.counts, queued: queued + fetching, fetching: 0 } };
}
