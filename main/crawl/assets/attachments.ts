import type { Address } from '../../url/address.ts';
import { originOf } from '../../url/canonical.ts';

const ENDINGS = `pdf docx? xlsx? pptx? od[tsp] hwpx? rtf epub csv zip gz tgz bz2 xz zst 7z rar tar iso dmg exe msi deb rpm apk
  jpe?g png gif webp avif svg bmp tiff? mp[34] m4[av] og[agv] opus wav flac webm mov avi mkv`;
const FILE_NAME = new RegExp(`\\.(?:${ENDINGS.split(/\s+/).join('|')})$`, 'i');
/** Wikis and code hosts name the page about a file after the file. */
const PAGE_ABOUT_FILE = /\/(?:blob|tree)\/|\/[^/]+(?::|%3A)[^/]+$/;

/** Whether a link leads to a file rather than to a page, as far as its address can say. */
export function isAttachment({ key }: Address): boolean {
  const path = key.slice(originOf(key).length).split('?', 1)[0] ?? '';
  return FILE_NAME.test(path) && !PAGE_ABOUT_FILE.test(path);
}
