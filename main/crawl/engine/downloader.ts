import type { Address } from '../../url/address.ts';
import { hostnameOf, withoutFragment } from '../../url/canonical.ts';
import { isPost, postOf, withoutPost } from '../../url/post.ts';
import type { RequestDetails } from '../fetch/results.ts';
import type { Fetcher, FetchFailure, FetchResponse, FetchResult } from '../fetch/types.ts';
import type { CrawlThrottle } from '../politeness/crawl-throttle.ts';
import type { Permit, RateLimiter } from '../politeness/rate-limiter.ts';
import type { NetworkWatch } from './network-watch.ts';
import type { RequestLog } from './request-log.ts';
import type { HostAssignment, RunStatus } from './run.ts';
import type { CrawlStats } from './stats.ts';

interface DownloaderSetup {
  run: RunStatus;
  fetcher: Fetcher;
  throttle: CrawlThrottle;
  limiterOf(host: string): RateLimiter;
  network: NetworkWatch;
  stats: CrawlStats;
  onResult(host: string, result: FetchResult): void;
  requestLog: RequestLog;
  assignment?: HostAssignment;
}

/** The one way out to the network, so that every request is paced and can be aborted. */
export class Downloader {
  private readonly inFlight = new Map<AbortController, Address>();

  constructor(private readonly setup: DownloaderSetup) {}

  /** Starts the request synchronously, so that no new rule can come between the caller's last check and the request. */
  async send(permit: Permit, address: Address, details: RequestDetails): Promise<FetchResult> {
    const { run, fetcher, throttle, network, stats, requestLog, assignment } = this.setup;
    const sentAt = run.clock.now();
    const controller = new AbortController();
    this.inFlight.set(controller, address);
    if (assignment?.valid === false || run.phase === 'stopping') controller.abort();
    let sent = false;
    // Asked here once more, so that no path to the network can post without leave.
    const post = isPost(address.href) && run.policy.allowsPost(address.href) ? postOf(address.href) : null;
    const result = await fetcher.fetch({
      ...details,
      url: post?.url ?? withoutFragment(address.href),
      post: post ?? undefined,
      referrer: details.referrer && withoutPost(details.referrer),
      signal: controller.signal,
      onSent() {
        sent = true;
        permit.sent();
      },
      onBytes: (bytes) => throttle.received(bytes),
    });
    this.inFlight.delete(controller);
    permit.end(result);
    this.setup.onResult(hostnameOf(address.key), result);
    network.record(hostnameOf(address.key), sentAt, result);
    if (sent || result.kind !== 'aborted') requestLog.requested(address, result, details.purpose === 'robots');
    if (result.kind === 'response') stats.responded(result.responseMs);
    else await details.fileSink?.drop();
    return result;
  }

  /** For requests outside the queue. Null where it got no permit, was blocked while it waited, or was aborted. */
  async request(
    address: Address,
    details: RequestDetails,
    given?: Permit,
  ): Promise<FetchResponse | FetchFailure | null> {
    const permit = given ?? (await this.setup.limiterOf(hostnameOf(address.key)).acquire());
    if (!permit) return null;
    if (details.purpose !== 'robots' && this.setup.run.policy.blockedBy(address) !== null) {
      permit.end();
      return null;
    }
    // Without any id that it may have: this request is never committed.
    const result = await this.send(permit, { key: address.key, href: address.href }, details);
    return result.kind === 'aborted' ? null : result;
  }

  abort(which: (address: Address) => boolean = () => true): void {
    for (const [controller, address] of this.inFlight) if (which(address)) controller.abort();
  }
}
