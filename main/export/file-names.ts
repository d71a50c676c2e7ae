import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { safeFileName, splitEnding } from '../../shared/safe-file-name.ts';

/** Windows allows a path 259 characters, which leaves 79 for the folder that the export is put in. */
export const MAX_PATH_CHARS = 180;
/** 60 syllables of Hangul are 180 bytes, which leaves room for a hash and an ending within the 255 of a name. */
const MAX_NAME_CHARS = 60;
/** What a file's name keeps of the path's length, however deep its folders are. */
const MIN_NAME_CHARS = 50;
const HASH_CHARS = 8;
/** `#` and `%` trip up programs that take a path for a URL. Windows gives `LONGNA~1` to another file as its short name. */
const AWKWARD = /[#%]|~(?=\d)|\p{Cn}/gu;

const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, HASH_CHARS);

/** Names that Windows or macOS take for one name have one folded form. */
const folded = (path: string): string => path.normalize('NFKD').toLowerCase().toUpperCase().normalize('NFKD');

/** Old Korean sites write their addresses in EUC-KR. */
function decodeEscapes(text: string): string {
  const binary = text.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  const bytes = Buffer.from(binary, 'latin1');
  if (isUtf8(bytes)) return bytes.toString();
  const korean = legacyHookDecode(bytes, 'euc-kr');
  return /^[ -~가-힣]*$/.test(korean) ? korean : text;
}

/** A name that is cut ends in a hash of the whole, so that it does not depend on which other names there are. */
function safeName(text: string, maxChars: number): string {
  const whole = text.normalize('NFC').replace(AWKWARD, '_');
  const cut = `${whole.slice(0, maxChars - HASH_CHARS - 1)}-${hashOf(text)}`;
  return safeFileName(whole.length > maxChars ? cut : whole);
}

/**
 * Gives addresses their paths in one export, such as `example.org/board/view@id=7.html`.
 * The paths are safe on Windows, macOS and Linux, and no two are the same file on any of them.
 */
export class FileNames {
  /** By folded path: a folder's path as it was first spelt, or null for a file. */
  private readonly taken = new Map<string, string | null>();

  /** `reserved` are the export's own files at the top, such as `index.html`. */
  constructor(reserved: string[] = []) {
    for (const name of reserved) this.taken.set(folded(name), null);
  }

  /**
   * A new path at each call, with `/` between its parts. `ending` is such as `.html`, and is added to the name.
   * An ending that the address has is dropped if it is that one, or if `replaces` matches it.
   */
  add(url: string, ending: string, replaces?: RegExp): string {
    const { host, pathname, search, hash } = new URL(url);
    const folders = pathname.split('/').map(decodeEscapes);
    const last = folders.pop() ?? '';
    const folder = this.folderFor([host, ...folders.filter((name) => name !== '')]);
    const [stem, own] = splitEnding(last);
    const name = (own.toLowerCase() === ending || replaces?.test(own) ? stem : last) || 'index';
    const query = search + hash === '' ? '' : `@${decodeEscapes((search + hash).slice(1))}`;
    const room = MAX_PATH_CHARS - folder.length - ending.length - HASH_CHARS - '/_-'.length;
    const wanted = `${folder}/${safeName(name + query, Math.min(room, MAX_NAME_CHARS))}`;
    let path = wanted + ending;
    for (let attempt = 0; this.taken.has(folded(path)); attempt++) path = `${wanted}-${hashOf(url + attempt)}${ending}`;
    this.taken.set(folded(path), null);
    return path;
  }

  /** Folders that differ only in case become one. Those past the limit on length are left out. */
  private folderFor(names: string[]): string {
    let folder = '';
    for (const name of names) {
      let path = (folder && `${folder}/`) + safeName(name, MAX_NAME_CHARS);
      for (const wanted = path; this.taken.get(folded(path)) === null;) path = `${wanted}-${hashOf(path)}`;
      path = this.taken.get(folded(path)) ?? path;
      if (path.length > MAX_PATH_CHARS - MIN_NAME_CHARS) break;
      this.taken.set(folded(path), (folder = path));
    }
    return folder;
  }
}

/** The relative URL that leads from one file of an export to another. */
export function relativeUrl(from: string, to: string): string {
  const [folders, target] = [from.split('/').slice(0, -1), to.split('/')];
  let shared = 0;
  while (shared < folders.length && shared < target.length - 1 && folders[shared] === target[shared]) shared++;
  const escaped = target.slice(shared).map((name) => encodeURIComponent(name).replace(/['()]/g, escapeByte));
  return '../'.repeat(folders.length - shared) + escaped.join('/').replace(/%(?:40|3D)/g, decodeURIComponent);
}

const escapeByte = (character: string): string => `%${character.charCodeAt(0).toString(16)}`;
