import { nameChoice } from '../codes/choices.ts';
import type { Language, Phrase } from '../codes/phrases.ts';
import { nameField } from '../field-names.ts';
import { writeSize } from '../sizes.ts';
import { TrapSettings } from '../trap-settings.ts';

const words = {
  on: { en: 'on', ko: '켬' },
  off: { en: 'off', ko: '끔' },
  defaults: { en: 'the defaults', ko: '기본값' },
} satisfies Record<string, Phrase>;

/** The detectors' two dozen settings are saved as one value, so only those that differ from the defaults are named. */
function describeTrapSettings(settings: object, language: Language): string {
  const defaults: Record<string, unknown> = TrapSettings.parse({});
  const changed = Object.entries(settings).filter(([key, value]) => value !== defaults[key]);
  const named = changed.map(([key, value]) => `${nameField(key, language)}: ${describeValue(key, value, language)}`);
  return named.join('; ') || words.defaults[language];
}

/** A setting's value as the Settings screen shows it. */
export function describeValue(key: string, value: unknown, language: Language): string {
  if (typeof value === 'boolean') return words[value ? 'on' : 'off'][language];
  if (typeof value === 'number') return /Bytes/.test(key) ? writeSize(value) : String(value);
  if (Array.isArray(value)) return value.join(', ');
  if (typeof value === 'object' && value !== null) return describeTrapSettings(value, language);
  return nameChoice(key, String(value), language);
}
