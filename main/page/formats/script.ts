import { LinkList } from '../links.ts';
import { addressesInScript } from '../script/imports.ts';
import { isScript } from '../sniff.ts';
import type { Format } from './body.ts';

/** Downloaded and read only by a crawl that saves assets, for the modules and workers that it loads. */
export const script: Format = {
  matches: ({ task, contentType }) => task.loadedBy !== undefined && isScript(contentType, task.url),
  async parse({ task: { url, loadedBy = { base: url, imports: [] } }, decoded }) {
    const list = new LinkList(url);
    for (const href of await addressesInScript(decoded.text, url, loadedBy))
      list.add({ href, text: '', nofollow: false, chrome: true });
    return { kind: 'script', assets: list.links };
  },
};
