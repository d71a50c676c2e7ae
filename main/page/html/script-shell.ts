import type { TextRun } from '../page.ts';

/** About two lines of UTF-8: enough for "Loading…" but not for an article. */
const MAX_CONTENT_BYTES = 120;
/** All the text, including menus, footers and "please enable JavaScript". */
const MAX_PAGE_CHARS = 1500;
const SCRIPT = /<script\b([^<>]*)>/gi;
const DATA_TYPE = /\btype\s*=\s*["']?[\w+/.-]*(?:json|template|html|plain|speculationrules|importmap)/i;
const NOSCRIPT = /<noscript\b[^<>]*>([^]*?)(?:<\/noscript|$)/gi;

const bytesOf = (text: string): number => Buffer.byteLength(text.replace(/\s+/g, ' ').trim());

/** Whether a page arrives nearly empty, with scripts that may fill it. */
export function isScriptShell(html: string, runs: TextRun[]): boolean {
  let characters = 0;
  for (const { text } of runs) if ((characters += text.length) > MAX_PAGE_CHARS) return false;
  if (![...html.matchAll(SCRIPT)].some(([, attributes = '']) => !DATA_TYPE.test(attributes))) return false;
  const content = runs.reduce((sum, { text, chrome }) => sum + (chrome ? 0 : bytesOf(text)), 0);
  const noscriptText = [...html.matchAll(NOSCRIPT)].map(([, inner = '']) => inner.replace(/<[^<>]*>/g, '')).join('');
  return content - bytesOf(noscriptText) <= MAX_CONTENT_BYTES;
}
