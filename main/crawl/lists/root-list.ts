import type { ParsedList } from '../../../shared/rules.ts';
import { parseTypedUrl } from '../../url/typed-url.ts';
import { unquote, type ListKind } from './lines.ts';
import { readList } from './list.ts';
import { isProse, resemblesUrl, splitAddresses } from './url-text.ts';

const BULLET = /^([-*•]|\d{1,6}[.)])\s+/;
/** Splits `example.org/ the main site` into URL and remark. In `example.org/my notes.html` the space is the URL's. */
const REMARK = /^((?:https?:\/\/)?[^\s/]+|\S+(?:\/|\.[a-z]{2,5}))[,;]?\s+(.+)$/i;

const roots: ListKind = {
  heading:
    /^((start|seed|root|page|site|web)[ _-]?)?(urls?|uri|address(es)?|links?|(web)?sites?|domains?|hosts?|homepage|loc|seeds?|roots?)$|^(웹|사이트 ?)?(주소|링크)$|^(사이트|홈페이지|도메인)$/i,
  resembles: (text) => resemblesUrl(unquote(text)),
  isTitle: isProse,
  split: (line) =>
    splitAddresses(line.replace(BULLET, ''), resemblesUrl).map((part) => {
      const [, text = '', note = ''] = REMARK.exec(part) ?? [];
      return resemblesUrl(unquote(text)) ? { text: unquote(text), note } : { text: unquote(part), note: '' };
    }),
  read(text) {
    const { href, key } = parseTypedUrl(text);
    return { text: href, identity: key };
  },
};

/** Reads typed, pasted or saved roots. Each entry is a whole URL. `name` is what problems call the source. */
export function readRootList(source: Uint8Array | string, name: string): ParsedList {
  return readList(source, name, roots);
}
