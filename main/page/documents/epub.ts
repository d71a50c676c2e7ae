import { decodeBody } from '../decode.ts';
import { parseHtml } from '../html/parse-html.ts';
import { readMetadata } from './markup.ts';
import type { DocumentText } from './text.ts';
import { damaged, encrypted } from './unread.ts';
import { elementsOf, type XmlElement } from './xml.ts';
import { resolveEntry, type Zip } from './zip.ts';

const ENCRYPTION = 'META-INF/encryption.xml';
/** Links between chapters resolve to nothing against this, so that only links to the web remain. */
const NO_BASE = 'about:blank';

/** A book without DRM may list its fonts here too. */
async function encryptedEntries(zip: Zip): Promise<Set<string>> {
  const references = zip.has(ENCRYPTION) ? elementsOf(await zip.read(ENCRYPTION), 'CipherReference') : [];
  return new Set(references.map(({ attributes }) => resolveEntry(attributes.URI ?? '', '')));
}

/** The chapters in reading order. */
export async function read(zip: Zip, text: DocumentText): Promise<void> {
  const [root] = elementsOf(await zip.read('META-INF/container.xml'), 'rootfile');
  const packageName = resolveEntry(root?.attributes['full-path'] ?? 'content.opf', '');
  const packageFile = await zip.read(packageName);
  const elements = elementsOf(packageFile, 'item', 'itemref', 'language');
  const named = (wanted: string): XmlElement[] => elements.filter(({ name }) => name === wanted);
  text.metadata = { ...readMetadata(packageFile), language: named('language')[0]?.text };

  const items = new Map(named('item').map(({ attributes }) => [attributes.id, attributes]));
  const spine = named('itemref')
    .map(({ attributes }) => items.get(attributes.idref))
    .filter((item) => item !== undefined);
  const pages = spine.filter((item) => /html|xml/.test(item['media-type'] ?? 'html'));
  const chapters = new Set(
    pages.map(({ href = '' }) => resolveEntry(href, packageName)).filter((name) => zip.has(name)),
  );
  if (chapters.size === 0 && pages.length >= spine.length) throw damaged('it has no chapter');
  const locked = await encryptedEntries(zip);
  for (const name of chapters) {
    if (locked.has(name)) throw encrypted();
    if (text.isFull) break;
    const { text: html } = decodeBody(await zip.read(name), 'application/xhtml+xml');
    text.addPage(parseHtml(html, { url: NO_BASE, xhtml: true }));
  }
}
