import type { Language } from '../../shared/codes/phrases.ts';
import { common } from './common.ts';
import { sanitize } from './sanitize.ts';
import { language } from './translate.ts';

/** Shown in place of an unknown number. */
export const NONE = '–';

/** Intl formats are costly to make, so each is made once per language. */
function formatter<Value>(make: (code: Language) => { format(value: Value): string }): (value: Value) => string {
  const made: Partial<Record<Language, ReturnType<typeof make>>> = {};
  return (value) => (made[language()] ??= make(language())).format(value);
}

const numbers = (options: Intl.NumberFormatOptions): ((value: number) => string) =>
  formatter<number>((code) => new Intl.NumberFormat(code, options));
const dates = (options: Intl.DateTimeFormatOptions): ((at: number) => string) =>
  formatter<number>((code) => new Intl.DateTimeFormat(code, { hourCycle: 'h23', ...options }));

export const formatCount = numbers({ maximumFractionDigits: 0 });
export const formatDecimal = numbers({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
export const formatCompact = numbers({ notation: 'compact', maximumFractionDigits: 1 });
export const formatPercent = numbers({ style: 'percent' });
export const formatPoints = numbers({ signDisplay: 'exceptZero', minimumFractionDigits: 2, maximumFractionDigits: 2 });
export const formatDateTime = dates({ dateStyle: 'medium', timeStyle: 'short' });
export const formatMoment = dates({
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
});

const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];

export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), BYTE_UNITS.length - 1);
  return `${(power ? formatDecimal : formatCount)(bytes / 1024 ** power)} ${BYTE_UNITS[power]}`;
}

export function formatMs(ms: number | null): string {
  if (ms === null) return NONE;
  return ms < 1000 ? `${formatCount(ms)} ms` : common('seconds', { n: formatDecimal(ms / 1000) });
}

/** 02:14, or 1:02:14 past the hour. */
export function formatClock(seconds: number): string {
  const whole = Math.floor(seconds);
  const rest = [Math.floor(whole / 60) % 60, whole % 60].map((part) => String(part).padStart(2, '0')).join(':');
  return whole < 3600 ? rest : `${Math.floor(whole / 3600)}:${rest}`;
}

/** A rounded estimate in one unit, such as 45 s or 10 min. */
export function formatRoughly(seconds: number): string {
  if (seconds < 90) return common('seconds', { n: Math.max(5, Math.round(seconds / 5) * 5) });
  if (seconds < 90 * 60) return common('minutes', { n: Math.round(seconds / 60) });
  if (seconds < 48 * 3600) return common('hours', { n: Math.round(seconds / 3600) });
  return common('days', { n: Math.round(seconds / 86_400) });
}

/** A page may declare any text as its language, and Intl throws on an invalid tag. */
export function languageName(tag: string): string {
  try {
    return new Intl.DisplayNames(language(), { type: 'language' }).of(tag) ?? tag;
  } catch {
    return sanitize(tag);
  }
}
