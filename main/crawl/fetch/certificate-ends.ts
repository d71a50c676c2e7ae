import { LRUCache } from 'lru-cache';
import type { Socket } from 'node:net';
import { TLSSocket } from 'node:tls';

const MAX_ORIGINS = 10_000;

/** When each origin's certificate ends. A kept or resumed connection does not show it again, so it is remembered. */
export class CertificateEnds {
  private readonly ends = new LRUCache<string, number>({ max: MAX_ORIGINS });

  /** In ms since 1970. Undefined for plain HTTP. */
  of(origin: string, socket: Socket | null, isReused: boolean): number | undefined {
    if (!(socket instanceof TLSSocket)) return undefined;
    if (!isReused && !socket.isSessionReused()) {
      const end = Date.parse(socket.getPeerCertificate()?.valid_to ?? '');
      if (!Number.isNaN(end)) this.ends.set(origin, end);
    }
    return this.ends.get(origin);
  }
}
