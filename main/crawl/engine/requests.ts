import type { HeaderList } from '../../../shared/urls.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf } from '../../url/canonical.ts';
import type { FetchRequest, FetchResponse, FetchResult } from '../fetch/types.ts';
import type { Turn } from '../politeness/host-gate.ts';
import type { ReadResult } from '../read-result.ts';
import type { Run } from './run.ts';

export type Details = Omit<FetchRequest, 'url' | 'signal' | 'onSent' | 'onBytes'>;

export function isSuccess(result: FetchResult): result is FetchResponse {
  return result.kind === 'response' && result.status >= 200 && result.status < 300;
}

/** Another try may go better. */
export function isTransient(result: FetchResult): boolean {
  if (result.kind === 'response') return result.status >= 500 || result.status === 429 || result.status === 408;
  return result.kind === 'failure' && result.transient;
}

/** The one way out to the network, so that every request is paced and can be called back. */
export class Requests {
  private readonly inFlight = new Map<AbortController, Address>();

  constructor(private readonly run: Run) {}

  /** Starts the request before it returns, so nothing can come between the caller's last check and the request. */
  async send(turn: Turn, address: Address, details: Details): Promise<FetchResult> {
    const { fetcher, throttle, meters, network, clock } = this.run;
    const sentAt = clock.now();
    const controller = new AbortController();
    this.inFlight.set(controller, address);
    if (this.run.share?.valid === false || this.run.phase === 'stopping') controller.abort();
    const result = await fetcher.fetch({
      ...details,
      url: address.href,
      signal: controller.signal,
      onSent: turn.sent,
      onBytes: (bytes) => throttle.received(bytes),
    });
    this.inFlight.delete(controller);
    turn.end(result);
    network.record(hostnameOf(address.key), sentAt, result);
    if (result.kind !== 'response') await details.keeper?.drop();
    if (result.kind === 'response') meters.responded(result.responseMs);
    return result;
  }

  /** For requests outside the frontier. Null where no turn comes, or the blacklist covers the address by then. */
  async sendInTurn(address: Address, details: Details): Promise<FetchResult | null> {
    const turn = await this.run.gate(hostnameOf(address.key)).turn();
    if (!turn) return null;
    if (details.purpose === 'robots' || this.run.policy.blockedBy(address) === null)
      return this.send(turn, address, details);
    turn.end();
    return null;
  }

  async read(address: Address, result: FetchResult, sitemap = false): Promise<ReadResult | null> {
    if (!isSuccess(result) || !result.body) return null;
    const { headers } = result;
    const read = (body: Buffer): Promise<ReadResult> => this.readBody(address, headers, body, sitemap);
    const reading = await read(result.body);
    const { renderer } = this.run;
    return renderer.wants(reading, headers) ? renderer.render(address, headers, result.body, reading, read) : reading;
  }

  private async readBody(address: Address, headers: HeaderList, body: Buffer, sitemap: boolean): Promise<ReadResult> {
    const { reader, throttle, policy } = this.run;
    const bytes = body.length;
    throttle.bytesToRead += bytes;
    try {
      return await reader.read({
        url: address.href,
        headers,
        body,
        agent: policy.agent,
        ignoreDirectives: policy.ignoresRobots(address.key),
        contentSelector: policy.settings.contentSelector,
        sitemap,
        assets: policy.settings.assets !== 'off',
      });
    } finally {
      throttle.bytesToRead -= bytes;
      throttle.ease();
    }
  }

  abort(which: (address: Address) => boolean): void {
    for (const [controller, address] of this.inFlight) if (which(address)) controller.abort();
  }
}
