import { CrawldeckError } from '../../../shared/problem.ts';
import { CAUSES, findMissed } from '../../report/missed.ts';
import type { Handlers } from '../input/handler-table.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import { ActionRecorder } from '../undo/recorder.ts';
import { coordinatorOf } from './coordinator-of.ts';
import { queueMarked } from './queue-marked.ts';
import { goOnIfFinished } from './remedies.ts';
import { applyChange } from './setup.ts';

export function mendHandlers(context: ServiceContext): Handlers<'mendMissed'> {
  return {
    mendMissed: (input) =>
      context.writers.command('mendMissed', input, async (writer) => {
        await writer.reload();
        const { missed } = await findMissed({ views: writer.store.views, policy: writer.policy });
        const mend = missed.find(({ kind }) => kind === input.kind)?.mend;
        if (!mend || mend.by === 'sign-in') throw new CrawldeckError('nothing-to-mend');
        const recorder = await ActionRecorder.begin(context, writer, 'changeSetup');
        // A change of settings queues what it mends by itself.
        if (mend.by === 'settings') await applyChange(writer, mend, recorder);
        else await queueMarked(writer, CAUSES['damaged-files'].marks);
        const action = await recorder.finish();
        return { action, started: await goOnIfFinished(writer, coordinatorOf(context, input.crawl)) };
      }),
  };
}
