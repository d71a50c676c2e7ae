import { FETCHED_STATES } from '../../model/records.ts';
import { hostnameOf } from '../../url/canonical.ts';
import type { Handlers } from '../input/handler-table.ts';
import { findUrl } from '../queries/why.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import { ActionRecorder } from '../undo/recorder.ts';
import { requestPage } from '../undo/requested-page.ts';
import { coordinatorOf } from './coordinator-of.ts';
import { goOnIfFinished } from './remedies.ts';

export function fetchAgainHandlers(context: ServiceContext): Handlers<'fetchAgain'> {
  return {
    fetchAgain: (input) =>
      context.writers.command('fetchAgain', input, async (writer) => {
        const coordinator = coordinatorOf(context, input.crawl);
        await writer.reload();
        const crawl = { views: writer.store.views, policy: writer.policy };
        const urls = [...new Set(input.urls)];
        // All are looked up first, so that a mistyped one changes nothing.
        const found = [];
        for (const url of urls) found.push(await findUrl(crawl, url));
        const fetched = found.filter(({ row }) => FETCHED_STATES.some((state) => state === row?.state));
        const hosts = new Set(fetched.map(({ address }) => hostnameOf(address.key)));

        const recorder = await ActionRecorder.begin(context, writer, 'fetchAgain');
        await writer.runRowJob(async () => {
          for (const { address } of fetched) await requestPage(recorder, address, false);
          await coordinator.unpark(writer, (host) => hosts.has(host));
          await recorder.save();
        });
        const { action } = recorder;
        await writer.logAction('remedy', { action: 'fetchAgain', subject: '' });
        const started = action.urls > 0 && (await goOnIfFinished(writer, coordinator));
        return { action, left: urls.length - action.urls, started };
      }),
  };
}
