import type { TextRun } from '../page.ts';

/** Of content, in UTF-8: about two lines, which is room for "Loading…" but not for an article. */
const MOST_CONTENT_BYTES = 120;
/** With menus, footers and pleas for JavaScript. */
const MOST_CHARACTERS = 1500;
const SCRIPT = /<script\b([^<>]*)>/gi;
const DATA_TYPE = /\btype\s*=\s*["']?[\w+/.-]*(?:json|template|html|plain|speculationrules|importmap)/i;
const NOSCRIPT = /<noscript\b[^<>]*>([^]*?)(?:<\/noscript|$)/gi;

const bytesOf = (text: string): number => Buffer.byteLength(text.replace(/\s+/g, ' ').trim());

/** Whether a page arrives nearly empty, with scripts that may fill it. */
export function isScriptShell(html: string, runs: TextRun[]): boolean {
  let characters = 0;
  for (const { text } of runs) if ((characters += text.length) > MOST_CHARACTERS) return false;
  if (![...html.matchAll(SCRIPT)].some(([, attributes = '']) => !DATA_TYPE.test(attributes))) return false;
  const content = runs.reduce((sum, { text, chrome }) => sum + (chrome ? 0 : bytesOf(text)), 0);
  const pleas = [...html.matchAll(NOSCRIPT)].map(([, inner = '']) => inner.replace(/<[^<>]*>/g, '')).join('');
  return content - bytesOf(pleas) <= MOST_CONTENT_BYTES;
}
