import { CrawldeckError, messageOf } from '../../../shared/problem.ts';

/** The server's own class and code for an error. */
export function sqlState(error: unknown): string {
  const { code, severity } = (error ?? {}) as { code?: unknown; severity?: unknown };
  return typeof code === 'string' && severity !== undefined ? code : '';
}

const DEADLOCK = '40P01';
export const isDeadlock = (error: unknown): boolean => sqlState(error) === DEADLOCK;

/** Connection failures, shutdowns, too many connections, and a transaction that was left idle. */
const AWAY = /^(08|57P|53300|25P03)/;
/** Logins, rights, a full disk and a read-only standby. */
const REFUSED = /^(28|42501|53|58|25006)/;
const BROKEN_LINE = /connection|timeout|socket|SSL|certificate/i;

/** For errors of the driver. Names the cause where it lies in the server or the way there. */
export function explainServerError(error: unknown, store: string): unknown {
  if (error instanceof CrawldeckError) return error;
  const state = sqlState(error);
  const { code, syscall } = (error ?? {}) as NodeJS.ErrnoException;
  const detail = messageOf(error) || String(code);
  if (state === '28P01' || (!state && /password/i.test(detail))) return new CrawldeckError('store-password', { store });
  if (state === '3D000') return new CrawldeckError('no-database', { store });
  if (state === '42P01') return new CrawldeckError('no-crawl', { folder: store });
  if (AWAY.test(state) || (!state && (syscall || error instanceof AggregateError || BROKEN_LINE.test(detail))))
    return new CrawldeckError('store-unreachable', { store, detail });
  return REFUSED.test(state) ? new CrawldeckError('store-refused', { store, detail }) : error;
}
