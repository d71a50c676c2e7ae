import { CrawlDatabase } from '../../store/crawl-database.ts';
import { ClusterCoordinator } from '../cluster/cluster-coordinator.ts';
import type { Coordinator, ServiceContext } from '../runs/coordinator.ts';
import { FolderCoordinator } from '../runs/folder-coordinator.ts';

/** The one place where the handlers' work is told apart by the kind of store. */
export function coordinatorOf(context: ServiceContext, crawl: string): Coordinator {
  const location = context.locations.of(crawl);
  return location instanceof CrawlDatabase
    ? new ClusterCoordinator(location, context)
    : new FolderCoordinator(location, context);
}
