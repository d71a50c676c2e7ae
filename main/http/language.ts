import type { Context } from 'hono';
import { parseAccept } from 'hono/utils/accept';
import type { Language } from '../../shared/codes/phrases.ts';

/** Hono's `accepts` would not take ko-KR for ko. */
export function languageOf(context: Context): Language {
  const offers = parseAccept(context.req.header('accept-language') ?? '').toSorted((a, b) => b.q - a.q);
  const chosen = offers.find(({ type, q }) => q > 0 && /^(en|ko)\b/i.test(type));
  return chosen && /^ko/i.test(chosen.type) ? 'ko' : 'en';
}
