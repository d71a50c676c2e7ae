import type { ParsedPage } from './page.ts';

/** Enough for "We have moved. Click here if nothing happens", in two languages. */
const MAX_STUB_TEXT_CHARS = 600;
const MAX_STUB_LINKS = 10;

export function hasLessText({ runs }: ParsedPage, maxChars: number): boolean {
  let characters = 0;
  return runs.every(({ text }) => (characters += text.length) <= maxChars);
}

/** It has so little of its own that it may be there only to lead on: by a frame, a script, or a reload. */
export function isStub(page: ParsedPage): boolean {
  return page.links.length <= MAX_STUB_LINKS && hasLessText(page, MAX_STUB_TEXT_CHARS);
}
