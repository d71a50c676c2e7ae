import { CrawldeckError, toProblem } from '../../../shared/problem.ts';
import type { EngineSetup } from '../../crawl/engine/parts.ts';
import { encryptingStorage } from '../../crawl/sign-in/encryption.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';
import type { Environment } from '../writing/environment.ts';

export interface Closable {
  close(): Promise<void>;
}

/** A crawl of the demo site needs that site again when it is resumed, on the port that its URLs name. */
export async function serveDemo(port: number | null): Promise<Closable | null> {
  if (port === null) return null;
  const { startDemoSite } = await import('../../demo/demo-site.ts');
  return startDemoSite(port).catch((error: unknown) => {
    // Another crawl of the demo is serving it.
    if (error instanceof CrawldeckError && error.code === 'port-in-use') return null;
    throw error;
  });
}

/** What an engine needs to crawl for this writer, with listeners that pass its news on as the service's events. */
export function engineSetup(writer: CrawlWriter, environment: Environment): EngineSetup {
  const { politeness, reader, resolver, emit } = environment;
  const { id: crawl, store, policy, access } = writer;
  const listeners: EngineSetup['listeners'] = {
    onDetection: (detection, isNew) =>
      isNew && detection.standing !== 'released' && emit({ type: 'trap', crawl, detection }),
    onParked: (host, { reason, evidence }) => emit({ type: 'parked', crawl, host, reason, evidence }),
    onOffline: () => emit({ type: 'problem', problem: toProblem(new CrawldeckError('waiting-for-network')) }),
    onScopeWidened: () => writer.run?.reconsiderScope(),
  };
  const cookieStorage = encryptingStorage(writer.location, environment.keyRing, () => writer.access);
  return { store, policy, access, cookieStorage, politeness, reader, resolver, listeners };
}
