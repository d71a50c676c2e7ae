import { CrawldeckError, messageOf } from '../../../shared/problem.ts';

/** The SQLSTATE code of an error from the server. Empty for any other error. */
function sqlState(error: unknown): string {
  const { code, severity } = (error ?? {}) as { code?: unknown; severity?: unknown };
  return typeof code === 'string' && severity !== undefined ? code : '';
}

const DEADLOCK = '40P01';
export const isDeadlock = (error: unknown): boolean => sqlState(error) === DEADLOCK;

/** Connection failures, shutdowns, too many connections, and a transaction that was left idle. */
const UNAVAILABLE = /^(08|57P|53300|25P03)/;
/** Logins, rights, a full disk and a read-only standby. */
const REFUSED = /^(28|42501|53|58|25006)/;
const CONNECTION_FAILURE = /connection|timeout|socket|SSL|certificate/i;

/** Turns an error of the server or the network into a `CrawldeckError`. Other errors pass unchanged. */
export function explainServerError(error: unknown, store: string): unknown {
  if (error instanceof CrawldeckError) return error;
  const state = sqlState(error);
  const { code, syscall } = (error ?? {}) as NodeJS.ErrnoException;
  const detail = messageOf(error) || String(code);
  // PgBouncer gives every refusal the code of a protocol violation, and tells them apart by their words.
  const pooler = state === '08P01' ? detail : '';
  if (/no such database/.test(pooler)) return new CrawldeckError('no-database', { store });
  if (/startup parameter/.test(pooler)) return new CrawldeckError('store-refused', { store, detail });
  if (state === '28P01' || /authentication failed/.test(pooler) || (!state && /password/i.test(detail)))
    return new CrawldeckError('store-password', { store });
  if (state === '3D000') return new CrawldeckError('no-database', { store });
  if (state === '42P01') return new CrawldeckError('no-crawl', { folder: store });
  if (
    UNAVAILABLE.test(state) ||
    (!state && (syscall || error instanceof AggregateError || CONNECTION_FAILURE.test(detail)))
  )
    return new CrawldeckError('store-unreachable', { store, detail });
  return REFUSED.test(state) ? new CrawldeckError('store-refused', { store, detail }) : error;
}
