import type { ListOptions, ParsedList } from '../../../shared/lists.ts';
import { parseTypedRoot } from '../../url/typed-url.ts';
import { unquote, type ListKind } from './lines.ts';
import { readList } from './list.ts';
import { splitEntries } from './remarks.ts';
import { isProse, resemblesUrl } from './url-text.ts';

const roots: ListKind = {
  headings: [
    /^urls?$/i,
    /^((start|seed|root|page|site|web)[ _-]?)?(urls?|uri|address(es)?|links?|(web)?sites?|domains?|hosts?|home ?page|loc|seeds?|roots?)$|^(웹|사이트 ?)?(주소|링크)$|^(사이트|홈페이지|도메인)$/i,
    /\b(urls?|uri|href|www|web|(web)?sites?|webseite|web ?pages?|home ?pages?|add?ress(es?)?|links?|domains?|host(name)?s?)\b|주소|링크|사이트|홈페이지|도메인|누리집/i,
  ],
  resembles: (text) => resemblesUrl(unquote(text)),
  isTitle: isProse,
  split: (text) => splitEntries(text, resemblesUrl),
  read(text) {
    const { href, key } = parseTypedRoot(text);
    return { text: href, identity: key };
  },
};

/** Reads typed, pasted or saved roots. Each entry is a whole URL. `name` is what problems call the source. */
export function readRootList(source: Uint8Array | string, name: string, options: ListOptions = {}): ParsedList {
  return readList(source, name, roots, options);
}
