import { constants, X509Certificate } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import tls, { createSecureContext, rootCertificates, type SecureContext } from 'node:tls';

/** Where Debian, Fedora, openSUSE, and Alpine, macOS and the BSDs keep the authorities that the system trusts. */
const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];
/** Each one makes the next secure context a little slower to build. */
const MAX_INTERMEDIATES = 500;

export function pemCertificatesIn(text: string): string[] {
  return text.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
}

/** A file that is missing or unreadable adds no trust, which is all that can be done about it. */
function orNone<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch {
    return [];
  }
}

function systemAuthorities({ SSL_CERT_FILE, SSL_CERT_DIR, NODE_EXTRA_CA_CERTS }: NodeJS.ProcessEnv): string[] {
  const inFolder = (folder: string): string[] =>
    orNone(() => readdirSync(folder))
      .filter((name) => /^[\da-f]{8}\.\d+$/.test(name))
      .map((name) => join(folder, name));
  const files = [
    ...SYSTEM_BUNDLES,
    SSL_CERT_FILE,
    NODE_EXTRA_CA_CERTS,
    ...(SSL_CERT_DIR?.split(delimiter).flatMap(inFolder) ?? []),
  ];
  // From Node.js 22.15, and so in the app, this also reads the stores of Windows and macOS.
  const { getCACertificates } = tls as { getCACertificates?: (type: 'system') => string[] };
  return [
    ...orNone(() => getCACertificates?.('system') ?? []),
    ...files.flatMap((file) => (file ? orNone(() => pemCertificatesIn(readFileSync(file, 'latin1'))) : [])),
  ];
}

function isIssuedBy(certificate: X509Certificate, issuer: X509Certificate): boolean {
  return certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey);
}

function isInDate({ validFrom, validTo }: X509Certificate): boolean {
  return Date.parse(validFrom) <= Date.now() && Date.now() <= Date.parse(validTo);
}

/** The authorities that are trusted: Node's own, the system's and the operator's. Read at the first HTTPS request. */
export class Trust {
  private pems: string[] | undefined;
  private certificates: X509Certificate[] | undefined;
  private context: SecureContext | undefined;
  private intermediates = 0;

  constructor(private readonly operatorAuthorities: string[]) {}

  get secureContext(): SecureContext {
    // Browsers connect to servers that lack secure renegotiation. OpenSSL 3 refuses unless it is told.
    return (this.context ??= createSecureContext({
      ca: this.trusted(),
      secureOptions: constants.SSL_OP_LEGACY_SERVER_CONNECT,
    }));
  }

  /** Whether a trusted authority, or an intermediate that was added, has signed this certificate. */
  knowsIssuerOf(certificate: X509Certificate): boolean {
    this.certificates ??= this.trusted().flatMap((pem) => orNone(() => [new X509Certificate(pem)]));
    return this.certificates.some((issuer) => isIssuedBy(certificate, issuer));
  }

  /**
   * Adds an intermediate that a server should have sent. Only one that leads to a trusted authority is taken, so this
   * trusts nothing new, and each handshake still checks the whole chain.
   */
  addIntermediate(certificate: X509Certificate): void {
    if (!certificate.ca || this.intermediates >= MAX_INTERMEDIATES || !this.knowsIssuerOf(certificate)) return;
    // OpenSSL prefers ours to the one that a server sends, so an expired issue would fail the sites that send a good one.
    if (!isInDate(certificate)) return;
    if (this.certificates?.some(({ raw }) => raw.equals(certificate.raw))) return;
    this.intermediates++;
    this.certificates?.push(certificate);
    this.trusted().push(certificate.toString());
    this.context = undefined;
  }

  private trusted(): string[] {
    if (this.pems) return this.pems;
    const all = [...rootCertificates, ...this.operatorAuthorities, ...systemAuthorities(process.env)];
    return (this.pems = [...new Map(all.map((pem) => [pem.replace(/\s/g, ''), pem])).values()]);
  }
}
