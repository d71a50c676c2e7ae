import { queueMissing } from '../../crawl/assets/missing-files.ts';
import { Lookup } from '../../replay/lookup.ts';
import { hostnameOf, toAddress } from '../../url/canonical.ts';
import type { Handlers } from '../input/handler-table.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import { coordinatorOf } from './coordinator-of.ts';
import { goOnIfFinished } from './remedies.ts';

export function fetchMissingHandlers(context: ServiceContext): Handlers<'fetchMissing'> {
  return {
    fetchMissing: (input) =>
      context.writers.command('fetchMissing', input, async (writer) => {
        const coordinator = coordinatorOf(context, input.crawl);
        await writer.reload();
        const { policy, store } = writer;
        const lookup = new Lookup({ views: store.views, policy });
        const queued = await writer.runRowJob(async () => {
          const files = [];
          for (const { url, page, isPage = false } of input.addresses) {
            const address = toAddress(url);
            // What is missing may be where a stored redirect leads.
            const found = address && (await lookup.find(address));
            if (found?.kind === 'missing' && found.why === 'not-stored')
              files.push({ ...found.address, isPage, from: toAddress(page ?? '')?.key });
          }
          const { batch, queued } = await queueMissing(policy, store.lookups, files);
          const hosts = new Set(queued.map(({ key }) => hostnameOf(key)));
          writer.run?.engine.forgetRobotsFailures();
          await writer.write(batch);
          await coordinator.unpark(writer, (host) => hosts.has(host));
          return queued.length;
        });
        return { queued, started: queued > 0 && (await goOnIfFinished(writer, coordinator)) };
      }),
  };
}
