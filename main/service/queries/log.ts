import { Language } from '../../../shared/codes/phrases.ts';
import type { CheckedInput, Output } from '../../../shared/commands.ts';
import { decodeLetters } from '../../../shared/decode-letters.ts';
import { describeLogEntry, type LogEvent } from '../../../shared/text/log.ts';
import type { OpenCrawl } from './readers.ts';

/** The window decodes the URLs in a sentence, and macOS may type Hangul decomposed. */
const asShown = (text: string): string => decodeLetters(text).normalize().toLowerCase();

export function listLog(
  { views }: OpenCrawl,
  { kind, filter, language, before, limit, withinMs = Infinity }: CheckedInput<'listLog'>,
): Promise<Output<'listLog'>> {
  const text = filter.trim().normalize();
  const wanted = asShown(text);
  const languages = language ? [language] : Language.options;
  const says = (event: LogEvent): boolean =>
    languages.some((each) => asShown(describeLogEntry(event, each)).includes(wanted));
  return views.log(
    { kind, text, says, onlyShown: language !== undefined },
    { before },
    limit,
    performance.now() + withinMs,
  );
}
