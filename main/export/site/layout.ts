import { LRUCache } from 'lru-cache';
import { safeFileName } from '../../../shared/safe-file-name.ts';
import { givenFileName } from '../../page/file-name.ts';
import { resolveHref } from '../../page/links.ts';
import { Lookup } from '../../replay/lookup.ts';
import { kindOf, partsOfBody, savedCaptures, type FileKind, type SavedSource } from '../../replay/saved-files.ts';
import type { Address } from '../../url/address.ts';
import { withRouteOf } from '../../url/routes.ts';
import { FileNames, relativeUrl } from '../file-names.ts';
import { endingOf, SERVER_ENDING } from './endings.ts';

const MAX_CACHED_ADDRESSES = 50_000;
const MAX_REDIRECTS = 20;

export interface SiteFile extends Address {
  path: string;
  kind: FileKind;
  /** The legacy encoding of a page that loads it. */
  pageEncoding?: string;
}

/** Where an address leads. `file` is absent if nothing was saved for it. */
export interface Target {
  file?: SiteFile;
  /** Absolute, without the fragment. */
  url: string;
  fragment: string;
}

/** Which file of the offline folder each address leads to. */
export class Layout {
  readonly files = new Map<string, SiteFile>();
  readonly lookup: Lookup;
  private readonly answers = new LRUCache<string, Omit<Target, 'url'>>({ max: MAX_CACHED_ADDRESSES });

  private constructor(
    readonly source: SavedSource,
    readonly names: FileNames,
  ) {
    this.lookup = new Lookup(source);
  }

  /** All files are named before any is written, since the first page may link to the last. */
  static async of(source: SavedSource, reserved: string[]): Promise<Layout> {
    const layout = new Layout(source, new FileNames(reserved));
    const { names } = layout;
    for await (const capture of savedCaptures(source, layout.lookup)) {
      const { url, key, headers, body } = capture;
      const kind = await kindOf(source.views, capture);
      const first = kind === 'other' ? await partsOfBody(source.views, body).next() : undefined;
      const ending = endingOf(capture, kind, first?.done === false ? first.value : Buffer.alloc(0));
      const given = kind === 'other' && givenFileName(headers) && safeFileName(givenFileName(headers));
      const path = names.add(given ? new URL(`./${encodeURIComponent(given)}`, url).href : key, ending, SERVER_ENDING);
      layout.files.set(key, { key, href: url, path, kind });
    }
    return layout;
  }

  /** Null for what is not a web address, such as `mailto:`. */
  async targetOf(href: string, base: string, encoding?: string): Promise<Target | null> {
    const address = resolveHref(href, base, encoding);
    if (!address) return null;
    const url = address.href;
    const route = this.files.get(withRouteOf(href, address).key);
    if (route && route.key !== address.key) return { file: route, url, fragment: '' };
    const own = href.includes('#') ? new URL(href.slice(href.indexOf('#')), url).hash : '';
    const answer = this.answers.get(address.key) ?? (await this.follow(address));
    this.answers.set(address.key, answer);
    return { file: answer.file, url, fragment: own || (answer.file ? answer.fragment : '') };
  }

  private async follow(start: Address): Promise<Omit<Target, 'url'>> {
    const direct = this.files.get(start.key);
    if (direct) return { file: direct, fragment: '' };
    let fragment = '';
    let answer = await this.lookup.answer(start);
    for (let hops = 0; answer.kind === 'redirect' && hops < MAX_REDIRECTS; hops++) {
      fragment = new URL(answer.location).hash || fragment;
      answer = await this.lookup.answer(answer.to);
    }
    return { file: answer.kind === 'capture' ? this.files.get(answer.capture.key) : undefined, fragment };
  }
}

/** The address to write in the file at `from`. */
export const addressOf = ({ file, url, fragment }: Target, from: string): string =>
  (file ? relativeUrl(from, file.path) : url) + fragment;
