import type { Facts } from '../../../shared/codes/phrases.ts';
import type { FetchFailureReason } from '../../../shared/codes/reasons.ts';
import { messageOf } from '../../../shared/problem.ts';
import type { FetchFailure } from './types.ts';

export function transientFailure(reason: FetchFailureReason, evidence: Facts = {}): FetchFailure {
  return { kind: 'failure', reason, evidence, status: null, transient: true };
}

export function permanentFailure(reason: FetchFailureReason, evidence: Facts = {}): FetchFailure {
  return { kind: 'failure', reason, evidence, status: null, transient: false };
}

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : '';
}

const CERTIFICATE_CODES = /CERT|UNABLE_TO_|INVALID_CA|INVALID_PURPOSE|PATH_LENGTH_EXCEEDED|HOSTNAME_MISMATCH/;

/** Classifies an error that came before any response. */
export function connectionFailure(error: unknown, host: string): FetchFailure {
  const code = codeOf(error);
  if (code === 'ECONNREFUSED') return transientFailure('connection-refused', { host });
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') return transientFailure('dns-failed', { host });
  if (code === 'CERT_HAS_EXPIRED') return permanentFailure('certificate-expired', { host });
  if (code.includes('SELF_SIGNED')) return permanentFailure('certificate-self-signed', { host });
  if (code === 'EPROTO' || code.startsWith('ERR_SSL_')) {
    return permanentFailure('connection-failed', { host, detail: 'no TLS handshake' });
  }
  if (CERTIFICATE_CODES.test(code)) return permanentFailure('certificate-invalid', { host, detail: code });
  if (code === 'HPE_HEADER_OVERFLOW') return permanentFailure('bad-response', { detail: 'headers too large' });
  if (code.startsWith('HPE_')) return transientFailure('bad-response', { detail: code });
  return transientFailure('connection-failed', { host, detail: code || messageOf(error) });
}
