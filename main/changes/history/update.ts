import { hash } from 'node:crypto';
import type { Batch } from '../../model/batch.ts';
import { Comparer } from '../compare.ts';
import { JUDGE_VERSION, judgeRecrawl } from '../judge/judge.ts';
import { MAX_EVIDENCE_RECRAWLS, Noise } from '../noise/evidence.ts';
import { PartRules, type PartSettings } from '../parts.ts';
import type { ChangeViews, HistoryViews, Recrawl } from '../storage.ts';
import type { TextReader } from '../versions.ts';

export const PAGES_COMPARED_AT_ONCE = 16;

export interface HistorySetup {
  views: HistoryViews;
  read: TextReader;
  write(batch: Batch): Promise<unknown>;
}

const digestOf = (value: unknown): string => hash('md5', JSON.stringify(value), 'base64').slice(0, 12);
const rulesDigestOf = ({ ignorePart, watchPart }: PartSettings): string =>
  digestOf([JUDGE_VERSION, ignorePart, watchPart]);

/** A later visit's evidence also clears an earlier one that had none, such as one that was stopped. */
export async function noiseOf(views: ChangeViews, recrawl: number): Promise<Noise> {
  return new Noise(recrawl, await views.evidence(recrawl - MAX_EVIDENCE_RECRAWLS, recrawl + MAX_EVIDENCE_RECRAWLS));
}

export const followsOtherRules = ({ basis }: Recrawl, settings: PartSettings): boolean =>
  basis !== null && !basis.startsWith(rulesDigestOf(settings));

export const isOutdated = (recrawl: Recrawl, settings: PartSettings): boolean =>
  recrawl.isPending || followsOtherRules(recrawl, settings);

export async function judge({ views, write }: HistorySetup, recrawl: number, settings: PartSettings): Promise<void> {
  const noise = await noiseOf(views.changeHistory, recrawl);
  const basis = rulesDigestOf(settings) + digestOf(noise.summary);
  const judgements = await judgeRecrawl(views.changeHistory, recrawl, noise, new PartRules(settings));
  await write({ changes: { judged: { recrawl, basis, judgements } } });
}

/** Compares what waits, and judges each recrawl that is not up to date. `afterRun` also takes in new evidence. */
export async function updateHistory(
  setup: HistorySetup,
  settings: PartSettings,
  { afterRun = false } = {},
): Promise<void> {
  const { changeHistory } = setup.views;
  const recrawls = await changeHistory.recrawls();
  const comparer = new Comparer(setup.views, setup.read);
  let after = recrawls.some(({ isPending }) => isPending) ? 0 : null;
  while (after !== null) {
    const changes = await changeHistory.uncompared(after, PAGES_COMPARED_AT_ONCE);
    await setup.write({ changes: await comparer.compare(changes) });
    after = changes.at(-1)?.id ?? null;
  }
  for (const [age, recrawl] of recrawls.entries()) {
    const hasNewEvidence = async (): Promise<boolean> =>
      !recrawl.basis?.endsWith(digestOf((await noiseOf(changeHistory, recrawl.id)).summary));
    const isDue = afterRun && (age === 0 || (age <= MAX_EVIDENCE_RECRAWLS && (await hasNewEvidence())));
    if (isDue || isOutdated(recrawl, settings)) await judge(setup, recrawl.id, settings);
  }
}
