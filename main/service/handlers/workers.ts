import { isStoreAddress } from '../../../shared/cluster.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import { checkSignInsReadable } from '../../crawl/sign-in/encryption.ts';
import { ClusterCoordinator } from '../cluster/cluster-coordinator.ts';
import type { Handlers } from '../input/handler-table.ts';
import { statusOf, type ServiceContext } from '../runs/coordinator.ts';

const MAX_NAMED_HOSTS = 20;

/** The workers of a cluster. A folder has none, and cannot be joined. */
export function workerHandlers(context: ServiceContext): Handlers<'joinCrawl' | 'leaveCrawl' | 'listWorkers'> {
  const { locations, writers } = context;
  return {
    async joinCrawl({ crawl, ...joining }) {
      if (!isStoreAddress(crawl)) throw new CrawldeckError('bad-store');
      const cluster = new ClusterCoordinator(locations.database(crawl), context);
      return writers.command('joinCrawl', { crawl }, (writer) => {
        checkSignInsReadable(writer.access);
        return cluster.start(writer, { joining });
      });
    },

    leaveCrawl: async ({ crawl }) => (await writers.stop(crawl)) ?? statusOf(context, crawl),

    listWorkers: async ({ crawl }) =>
      (await locations.of(crawl).workers()).map(({ report, ...worker }) => ({
        ...worker,
        hostCount: report?.hostCount ?? 0,
        hosts: report?.activities.slice(0, MAX_NAMED_HOSTS).map(([host]) => host) ?? [],
        pagesPerSecond: Math.round((report?.pagesPerSecond ?? 0) * 10) / 10,
        inFlight: report?.inFlight ?? 0,
      })),
  };
}
