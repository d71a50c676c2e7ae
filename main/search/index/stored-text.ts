import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** A page's text, a line for each block. */
export interface StoredText {
  content: string;
  /** In closed tabs and the like. */
  collapsed: string;
  /** The description, and what menus and footers say outside their links. */
  margins: string;
}

export function packText({ content, collapsed, margins }: StoredText): Uint8Array {
  // A copy, since a pooled Buffer would take its whole pool along to the writer's thread.
  return new Uint8Array(deflateRawSync(`${content}\f${collapsed}\f${margins}`, { level: 3 }));
}

export function unpackText(packed: Uint8Array): StoredText {
  const [content = '', collapsed = '', margins = ''] = inflateRawSync(packed).toString().split('\f');
  return { content, collapsed, margins };
}

/** What an export gives as the page's text. */
export function exportedText(packed: Uint8Array): string {
  const { content, collapsed } = unpackText(packed);
  return content && collapsed ? `${content}\n${collapsed}` : content || collapsed;
}
