import type { SampleQuota } from '../model/base.ts';
import type { TrapDetector } from '../model/detector.ts';
import type { ViewEvidence } from '../model/page-views.ts';

/** Times the `samples` setting: what the held parameters of a host share. A few doubtful ones get a closer look. */
const SAMPLE_FACTOR = { usual: 2, few: 5 };
const MAX_FEW = { doubtful: 2, views: 4 };

/** Its views were mostly plain copies, so it may matter on a few pages only, as a language does. */
const isDoubtful = ({ copies, fetched }: ViewEvidence): boolean => copies * 2 > fetched;

/** Samples what `views` and `aliases` hold, out of one allowance, in case a parameter matters on some pages. */
export const parameterSamples: TrapDetector = {
  name: 'parameterSamples',
  idle(_, { pageViews, parameters, outbox, settings: { samples } }) {
    const views = pageViews.evidence.entries().filter(([, { holding }]) => holding);
    const choices = parameters.evidence.entries().filter(([, { holding, role }]) => holding && role === 'choice');
    const doubtful = views.filter(([, view]) => isDoubtful(view)).length + choices.length;
    const factor =
      doubtful <= MAX_FEW.doubtful && views.length <= MAX_FEW.views ? SAMPLE_FACTOR.few : SAMPLE_FACTOR.usual;
    const perDoubtful = Math.floor((factor * samples) / Math.max(1, doubtful));
    const perView = Math.min(samples, Math.floor((SAMPLE_FACTOR.usual * samples) / Math.max(1, views.length)));
    const sample = (quota: SampleQuota, group: string, wanted: number): void => {
      quota.passes = Math.max(0, wanted - quota.sampled);
      quota.sampled += quota.passes;
      if (quota.passes > 0) outbox.release(group, quota.passes);
    };
    for (const [id, view] of views)
      sample(pageViews.evidence.edit(id, view), pageViews.group(id), isDoubtful(view) ? perDoubtful : perView);
    for (const [id, choice] of choices) sample(parameters.evidence.edit(id, choice), parameters.group(id), perDoubtful);
  },
};
