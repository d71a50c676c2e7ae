// On a disk, a browser shows no `<use href="icons.svg#home">`, since each file is an origin of its own.
import { editTags, type EditableTag } from '../../replay/rewrite/tags.ts';
import { decodeCode, readBody } from '../../replay/saved-files.ts';
import type { Layout, SiteFile } from './layout.ts';

/** Each page that uses a sprite gets a copy. */
const MAX_SPRITE_BYTES = 2 ** 20;
/** With `display: none`, its gradients would not be drawn. */
const OUT_OF_SIGHT = '<div aria-hidden="true" style="position:absolute;width:0;height:0;overflow:hidden">';

const attributeOf = (tag: EditableTag): string => (tag.get('href') === undefined ? 'xlink:href' : 'href');
const usedBy = (tag: EditableTag): string => (tag.name === 'use' && tag.get(attributeOf(tag))) || '';

async function markupOf({ lookup, source }: Layout, file: SiteFile): Promise<string | undefined> {
  const found = await lookup.find(file);
  if (found.kind === 'missing' || found.capture.bytes > MAX_SPRITE_BYTES) return undefined;
  const text = decodeCode(await readBody(source.views, found.capture.body), found.capture.headers);
  const start = text.search(/<svg[\s>]/);
  return start < 0 ? undefined : editTags(text.slice(start), (tag) => tag.name === 'script' && tag.remove(), true);
}

/** Adds the SVG files from which a page takes its icons to the page's end, and points the icons there. */
export async function withSprites(layout: Layout, html: string, base: string): Promise<string> {
  const fragments = new Map<string, string | undefined>();
  if (/<use\s/i.test(html))
    editTags(html, (tag) => /^[^#]+#./.test(usedBy(tag)) && fragments.set(usedBy(tag), undefined));
  const sprites = new Map<SiteFile, string | undefined>();
  for (const href of fragments.keys()) {
    const { file, fragment } = (await layout.targetOf(href, base)) ?? {};
    if (file?.kind !== 'svg') continue;
    if (!sprites.has(file)) sprites.set(file, await markupOf(layout, file));
    if (sprites.get(file)) fragments.set(href, fragment);
  }
  const markup = [...sprites.values()].join('');
  if (markup === '') return html;
  const pointed = editTags(html, (tag) => {
    const fragment = fragments.get(usedBy(tag));
    if (fragment) tag.set(attributeOf(tag), fragment);
  });
  return `${pointed}${OUT_OF_SIGHT}${markup}</div>`;
}
