import { addressesInCss } from '../css/assets.ts';
import { LinkList } from '../links.ts';
import { isStylesheet } from '../sniff.ts';
import type { Format } from './body.ts';

/** Downloaded and read only by a crawl that wants assets. */
export const stylesheet: Format = {
  matches: ({ task, contentType }) => task.assets === true && isStylesheet(contentType, task.url),
  parse({ task, decoded }) {
    const list = new LinkList(task.url);
    for (const href of addressesInCss(decoded.text)) list.add({ href, text: '', nofollow: false, chrome: true });
    return { kind: 'stylesheet', assets: list.links };
  },
};
