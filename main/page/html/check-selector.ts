import { load } from 'cheerio/slim';
import { CrawldeckError } from '../../../shared/problem.ts';

/** Throws unless cheerio can select with it. */
export function checkSelector(text: string): void {
  if (!isSelector(text)) throw new CrawldeckError('bad-selector', { text });
}

function isSelector(text: string): boolean {
  // cheerio does not refuse `p >` or `a,`, and would take `<p>` for HTML.
  if (/^$|^<|[>+~,<]$/.test(text.trim())) return false;
  try {
    load('<p></p>')(text);
    return true;
  } catch {
    return false;
  }
}
