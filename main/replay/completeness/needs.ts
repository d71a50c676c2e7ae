// What one saved page, style sheet or script needs in order to be shown whole.
import { isAttachment } from '../../crawl/assets/attachments.ts';
import type { MissingFile } from '../../crawl/assets/missing-files.ts';
import { addressesInCss } from '../../page/css/assets.ts';
import { decodeBody } from '../../page/decode.ts';
import { assetsOfHtml } from '../../page/html/assets.ts';
import { resolveHref } from '../../page/links.ts';
import { addressesInScript, type LoadingPage } from '../../page/script/imports.ts';
import { contentTypeOf } from '../../page/sniff.ts';
import { rewriteHtml } from '../rewrite/html.ts';
import { decodeCode, kindOf, readBody } from '../saved-files.ts';
import type { ReplayCapture, ReplayViews } from '../storage.ts';

/** `isGuess`: the page's code names it, and may never load it. */
export type Need = MissingFile & { isGuess?: boolean };

/** Its assets and frames, and the files that it links to, as served and as rendered. */
export async function needsOfPage(
  views: ReplayViews,
  { url, headers, body, dom }: ReplayCapture,
  xhtml: boolean,
): Promise<{ needs: Need[]; loadingPage: LoadingPage }> {
  const { text, encoding } = decodeBody(await readBody(views, body), contentTypeOf({ headers }));
  const needs = new Map<string, Need>();
  async function read(html: string): Promise<LoadingPage> {
    const { assets, guessed, loadingPage } = await assetsOfHtml(html, url, encoding, { xhtml, guesses: true });
    for (const { key, href } of assets) needs.set(key, { key, href, isPage: false, isGuess: guessed.includes(key) });
    const others = new Map<string, boolean>();
    rewriteHtml(html, ({ href, role }) => {
      if (role === 'frame' || role === 'link') others.set(href, role === 'frame' || others.get(href) === true);
      return undefined;
    });
    for (const [href, isFrame] of others) {
      const address = resolveHref(href, loadingPage.base, encoding);
      if (address && (isFrame || isAttachment(address))) needs.set(address.key, { ...address, isPage: isFrame });
    }
    return loadingPage;
  }
  const loadingPage = await read(text);
  if (dom !== null) await read((await readBody(views, dom)).toString());
  return { needs: [...needs.values()], loadingPage };
}

/** None for a file that is no style sheet, script or SVG image. */
export async function needsOfFile(
  views: ReplayViews,
  capture: ReplayCapture,
  page: LoadingPage,
): Promise<MissingFile[]> {
  const { url, headers, body } = capture;
  const kind = await kindOf(views, capture);
  if (kind === 'svg') return (await needsOfPage(views, capture, true)).needs.filter(({ key }) => key !== capture.key);
  if (kind !== 'css' && kind !== 'script') return [];
  const text = decodeCode(await readBody(views, body), headers);
  const written = kind === 'css' ? addressesInCss(text) : await addressesInScript(text, url, page);
  return written.flatMap((href) => resolveHref(href, url) ?? []).map((address) => ({ ...address, isPage: false }));
}
