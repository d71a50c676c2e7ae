import { load } from 'cheerio/slim';
import { DomHandler } from 'htmlparser2';
import { CrawldeckError } from '../../../shared/problem.ts';
import { walk, type Visitor } from './markup/walk.ts';

/** cheerio types its nodes by an older domhandler than htmlparser2's; their shape is the same. */
type CheerioDocument = Parameters<typeof load>[0];

/** Throws unless cheerio can select with it. */
export function checkSelector(text: string): void {
  if (!isSelector(text)) throw new CrawldeckError('bad-selector', { text });
}

function isSelector(text: string): boolean {
  // cheerio would read on past a missing name, and take text with a `<` for HTML.
  if (/^$|^<|[>+~,<]$/.test(text.trim())) return false;
  try {
    load('<p></p>')(text);
    return true;
  } catch {
    return false;
  }
}

/** The ordinals of the elements that match. The tree comes from our own walk, so the cap on nesting holds in it. */
export function selectElements(html: string, selector: string, xhtml: boolean): Set<number> {
  const ordinals = new WeakMap<object, number>();
  const open: number[] = [];
  const tree = new DomHandler(null, null, (element) => ordinals.set(element, open.pop() ?? 0));
  const builder: Visitor = {
    open(tag) {
      open.push(tag.ordinal);
      tree.onopentag(tag.kind.name, tag.attributes());
    },
    close: () => tree.onclosetag(),
    text: (text) => tree.ontext(text),
  };
  walk(html, builder, xhtml);
  const matches = load(tree.root as unknown as CheerioDocument)(selector).toArray();
  return new Set(matches.map((element) => ordinals.get(element) ?? 0));
}
