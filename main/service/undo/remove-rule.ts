import { CrawldeckError } from '../../../shared/problem.ts';
import type { UrlSnapshot } from '../../model/snapshots.ts';
import type { SteeringList } from '../input/steering-rules.ts';
import { revertConfig } from './config-changes.ts';
import { restorable, restoreUrls, type Field } from './earlier-values.ts';
import { findAction } from './history.ts';
import type { ActionRecorder } from './recorder.ts';

const ADDED_BY = { allowed: 'allow', held: 'hold' } as const;

/**
 * Takes the rule off its list. If the action that added it is still on record, what that replaced comes back too: the
 * same rule on the other list, and the verdicts of its URLs.
 */
export async function removeRule(
  recorder: ActionRecorder,
  list: SteeringList,
  rule: string,
  onRestored: (url: UrlSnapshot) => void,
): Promise<void> {
  const { writer } = recorder;
  await writer.reload();
  const listed = writer.policy.config[list].find((saved) => saved.rule === rule);
  if (!listed) throw new CrawldeckError('no-such-rule', { text: rule });
  const origin = await findAction(
    writer,
    ({ name, subject, at }) => name === ADDED_BY[list] && subject === rule && at <= (listed.addedAt ?? 0),
  );
  if (origin && origin.earlier.length > 0)
    await writer.runRowJob(async () => {
      const earlier = await restorable(writer, origin);
      for (const { ids, values } of earlier)
        for (const url of await recorder.remember(ids, Object.keys(values) as Field[]))
          if (values.state && url.fetchedAt === null) onRestored(url);
      recorder.countUrls(await restoreUrls(writer, earlier, origin.at));
    });
  await recorder.edit((config) => {
    const reverted = revertConfig(config, origin?.changes ?? []);
    return { ...reverted, [list]: reverted[list].filter((saved) => saved.rule !== rule) };
  });
}
