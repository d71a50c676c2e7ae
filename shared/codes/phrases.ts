import { z } from 'zod';

export const Language = z.enum(['en', 'ko']);
export type Language = z.infer<typeof Language>;

/** The facts behind a decision or an error. Sentences are made from them in the reader's language. */
export const Facts = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]));
export type Facts = z.infer<typeof Facts>;

/**
 * One sentence in every language, in the window's words. `{{name}}` is a fact, and `{{name|page|pages}}` a count with
 * its noun. `cli` replaces `en` on the command line and in the API, and only it may name a flag or a command.
 */
export type Phrase = Record<Language, string> & { cli?: string };

/** Who reads a sentence: the window in one of its languages, or the command line. */
export type Wording = Language | 'cli';

/** Smaller numbers get no thousands separator, since they may be years. */
const MIN_GROUPED_NUMBER = 10_000;

function formatFact(name: string, value: Facts[string] | undefined, language: Language): string {
  const long = typeof value === 'number' && value >= MIN_GROUPED_NUMBER && name !== 'port';
  return long ? value.toLocaleString(language) : String(value ?? '?');
}

/** Fills a phrase's placeholders from `facts`. A missing fact shows as `?`. */
export function say(phrase: Phrase, facts: Facts | null | undefined, wording: Wording): string {
  const language = wording === 'cli' ? 'en' : wording;
  return (phrase[wording] ?? phrase.en).replace(
    /\{\{(\w+)(?:\|([^|}]+)\|([^|}]+))?\}\}/g,
    (_, name: string, one?: string, other?: string) => {
      const text = formatFact(name, facts?.[name], language);
      return one ? `${text} ${text === '1' ? one : other}` : text;
    },
  );
}

/** The sentence for a code. A code from a later release is shown as it is. */
export function sayCode(
  phrases: Record<string, Phrase>,
  code: string,
  facts: Facts | null | undefined,
  wording: Wording,
): string {
  const phrase = Object.hasOwn(phrases, code) ? phrases[code] : undefined;
  return phrase ? say(phrase, facts, wording) : code;
}

/** A date and time in the reader's own time zone. */
export function localTime(time: number, wording: Wording): string {
  return new Date(time).toLocaleString(wording === 'cli' ? 'en' : wording, { dateStyle: 'medium', timeStyle: 'short' });
}
