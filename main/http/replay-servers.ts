import type { Input, Service } from '../../shared/commands.ts';
import { replayHref } from '../../shared/replay-paths.ts';
import type { ReplayServer } from './replay-server.ts';

/** The replay servers that an interface has started: one for each site and visit, until it ends. */
export class ReplayServers {
  private readonly servers = new Map<string, ReplayServer>();

  constructor(private readonly service: Service) {}

  /** Where a browser finds the page. */
  async addressOf(request: Input<'replayStart'>): Promise<string> {
    const { url } = await this.service.replayStart(request);
    const { origin } = new URL(url);
    const name = JSON.stringify([request.crawl, request.visit, origin]);
    const { startReplayServer } = await import('./replay-server.ts');
    let server = this.servers.get(name);
    if (!server) {
      server = await startReplayServer(this.service, request);
      // Another request may have started one meanwhile, and both must be closed in the end.
      this.servers.set(this.servers.has(name) ? server.address : name, server);
    }
    return new URL(server.address).origin + (replayHref(url, origin, origin) ?? '/');
  }

  async close(): Promise<void> {
    await Promise.all([...this.servers.values()].map((server) => server.close()));
  }
}
