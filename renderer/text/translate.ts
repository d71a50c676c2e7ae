import i18next from 'i18next';
import { initReactI18next, useTranslation } from 'react-i18next';
import { Language } from '../../shared/codes/phrases.ts';
import { decodeAndSanitize } from './sanitize.ts';

/** The text in every language. A pair is the singular and the plural, chosen by `count`. */
type Message = Record<Language, string | [one: string, other: string]>;
type Translate<Key extends string> = (key: Key, values?: Record<string, string | number>) => string;

void i18next.use(initReactI18next).init({
  lng: 'en',
  resources: {},
  initAsync: false,
  keySeparator: false,
  nsSeparator: false,
  // React escapes what it renders.
  interpolation: { escapeValue: false },
});

export function language(): Language {
  return i18next.language as Language;
}

/** Renders a component again when the language changes. App calls it, so only memoised components need to. */
export function useLanguage(): Language {
  useTranslation();
  return language();
}

export function setLanguage(next: Language): void {
  void i18next.changeLanguage(next);
}

/** Adds one folder's messages to i18next, and returns a `t` that accepts only their keys. */
export function defineText<Key extends string>(namespace: string, messages: Record<Key, Message>): Translate<Key> {
  for (const code of Language.options) {
    const entries = Object.entries<Message>(messages).flatMap(([key, { [code]: text }]) =>
      typeof text === 'string'
        ? [[key, text]]
        : text.map((form, plural) => [`${key}_${plural ? 'other' : 'one'}`, form]),
    );
    i18next.addResourceBundle(code, namespace, Object.fromEntries(entries));
  }
  return (key, values = {}) => {
    const shown = Object.entries(values).map(([name, value]) => [
      name,
      typeof value === 'number' ? value.toLocaleString(language()) : decodeAndSanitize(value),
    ]);
    const count = typeof values.count === 'number' ? values.count : undefined;
    return i18next.t(key as string, { ns: namespace, count, replace: Object.fromEntries(shown) });
  };
}
