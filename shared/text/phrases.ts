import { z } from 'zod';

export const Language = z.enum(['en', 'ko']);
export type Language = z.infer<typeof Language>;

/** The facts behind a decision or an error. Sentences are made from them in the reader's language. */
export const Facts = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]));
export type Facts = z.infer<typeof Facts>;

/** One sentence in every language. `{{name}}` stands for a fact. */
export type Phrase = Record<Language, string>;

export function say(phrase: Phrase, facts: Facts | null | undefined, language: Language): string {
  return phrase[language].replace(/\{\{(\w+)\}\}/g, (_, name: string) => String(facts?.[name] ?? '?'));
}

/** The sentence for a code. A code from a later release is shown as it is. */
export function sayCode(
  book: Record<string, Phrase>,
  code: string,
  facts: Facts | null | undefined,
  language: Language,
): string {
  const phrase = Object.hasOwn(book, code) ? book[code] : undefined;
  return phrase ? say(phrase, facts, language) : code;
}
