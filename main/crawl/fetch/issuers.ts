// Many servers send their certificate without the intermediate that signed it. Browsers fetch that from the address
// in the certificate (its "authority information access"), and so do we.
import { LRUCache } from 'lru-cache';
import { X509Certificate } from 'node:crypto';
import type { DetailedPeerCertificate, TLSSocket } from 'node:tls';
import { redirectTarget } from './results.ts';
import { pemCertificatesIn, type Trust } from './trust.ts';
import type { FetchResult } from './types.ts';

const MAX_MISSING_ISSUERS = 4;
const MAX_ADDRESSES_TRIED = 3;
const MAX_REDIRECTS = 3;
const MAX_ISSUER_FILE_BYTES = 64 * 1024;
/** An address that failed is not asked again for every page. */
const ANSWER_LIFETIME_MS = 60_000;

export const isMissingIssuer = (code: string): boolean => /^UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/.test(code);

/** Reports the last certificate of a chain that fails. It must be taken before Node.js closes the socket for that. */
export function onUnverifiedChain(socket: TLSSocket, report: (last: Buffer) => void): void {
  socket.prependOnceListener('secure', () => {
    if (!(socket as { ssl?: { verifyError(): unknown } }).ssl?.verifyError()) return;
    const chain = new Set<DetailedPeerCertificate>([socket.getPeerCertificate(true)]);
    for (const { issuerCertificate } of chain) if (issuerCertificate) chain.add(issuerCertificate);
    const raw = [...chain].at(-1)?.raw;
    if (raw) report(raw);
  });
}

/** The file is PEM, DER, or a PKCS #7 bundle. The last two hold each certificate as a sequence with a two-byte length. */
function certificatesIn(file: Buffer): X509Certificate[] {
  const candidates: (string | Buffer)[] = pemCertificatesIn(file.toString('latin1'));
  for (const { index } of file.toString('latin1').matchAll(/0\x82(?=[^]{2}0[\x81\x82])/g))
    candidates.push(file.subarray(index, index + 4 + file.readUInt16BE(index + 2)));
  return candidates.flatMap((candidate) => {
    try {
      return [new X509Certificate(candidate)];
    } catch {
      return [];
    }
  });
}

export class Issuers {
  private readonly files = new LRUCache<string, Promise<X509Certificate[]>>({
    max: 100,
    ttl: ANSWER_LIFETIME_MS,
    memoMethod: (url) => this.download(url),
  });

  constructor(
    private readonly trust: Trust,
    /** A request under the address guard, without credentials. */
    private readonly fetch: (url: string) => Promise<FetchResult>,
  ) {}

  /** Fetches what is missing above this certificate. Returns whether its chain now reaches a trusted authority. */
  async complete(certificate: X509Certificate, missing = 0): Promise<boolean> {
    if (this.trust.knowsIssuerOf(certificate)) return true;
    if (missing >= MAX_MISSING_ISSUERS) return false;
    // Plain HTTP only, as RFC 5280 advises: an HTTPS address could lack its own issuer in turn.
    const addresses = certificate.infoAccess?.match(/(?<=^CA Issuers - URI:)http:\S+/gm) ?? [];
    for (const url of addresses.slice(0, MAX_ADDRESSES_TRIED)) {
      const issuer = (await this.files.memo(url)).find((candidate) => certificate.checkIssued(candidate));
      if (!issuer) continue;
      if (await this.complete(issuer, missing + 1)) this.trust.addIntermediate(issuer);
      break;
    }
    return this.trust.knowsIssuerOf(certificate);
  }

  private async download(url: string, redirects = 0): Promise<X509Certificate[]> {
    const result = await this.fetch(url);
    const next = redirectTarget({ key: url, href: url }, result)?.href;
    if (next?.startsWith('http:') && redirects < MAX_REDIRECTS) return this.download(next, redirects + 1);
    const body = result.kind === 'response' && result.status === 200 ? result.body : null;
    return body && body.length <= MAX_ISSUER_FILE_BYTES ? certificatesIn(body) : [];
  }
}
