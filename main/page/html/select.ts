import { load } from 'cheerio/slim';
import { DomHandler } from 'htmlparser2';
import { walk, type Visitor } from './walk.ts';

/** cheerio types its nodes by an older domhandler than htmlparser2's; their shape is the same. */
type CheerioDocument = Parameters<typeof load>[0];

/** The `Tag.ordinal` of each element that matches. Our own walk builds the tree, so the nesting limit holds. */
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
