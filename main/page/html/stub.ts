import type { Address } from '../../url/address.ts';
import { originOf, toAddress } from '../../url/canonical.ts';
import { hasLessText, isStub } from '../is-stub.ts';
import { MAX_STUB_SCRIPT_CHARS } from '../limits.ts';
import { addLink, resolveHref } from '../links.ts';
import type { ParsedPage } from '../page.ts';
import { alertsToLogIn } from './login-wall.ts';
import { StubVisitor } from './stub-visitor.ts';
import { walk } from './walk.ts';

/** A page with more text than a heading has content of its own beside its frame. */
const MAX_TEXT_BESIDE_FRAME_CHARS = 80;
const MAY_LEAD_ON = /<i?frame\b|location|history\.go|\.cookie/i;

interface StubSource {
  html: string;
  url: string;
  encoding: string;
  xhtml: boolean;
}

/** Adds where a stub's scripts and frames lead, and the cookies that its scripts set. */
export async function readStub(page: ParsedPage, { html, url, encoding, xhtml }: StubSource): Promise<void> {
  if (!isStub(page)) return;
  if (page.links.length <= 1 && hasLessText(page, MAX_TEXT_BESIDE_FRAME_CHARS) && alertsToLogIn(html))
    page.asksToSignIn = true;
  if (!MAY_LEAD_ON.test(html)) return;
  const stub = new StubVisitor();
  walk(html, stub, xhtml);
  const base = (stub.base && resolveHref(stub.base, url, encoding)?.href) || url;
  const [frame, ...otherFrames] = stub.frames.map((href) => resolveHref(href, base, encoding));
  if (frame && otherFrames.length === 0 && isOnlyFrame(page, frame, url)) page.forward = frame;

  const scripts = [...stub.scripts, ...stub.loadHandlers];
  const source = scripts.join('');
  if (source.length > MAX_STUB_SCRIPT_CHARS || !MAY_LEAD_ON.test(source)) return;
  // The parser takes time to load, and most crawls meet no such page.
  const { loadEffectsOf } = await import('../script/load-effects.ts');
  const { moves, cookies } = loadEffectsOf(scripts, url);
  for (const { href, isCertain } of moves) {
    const target = resolveHref(href, base, encoding);
    if (!target) continue;
    const isReload = target.key === toAddress(url)?.key;
    if (isReload) page.reloads = true;
    else addLink(page, target, false);
    if (isCertain && !isReload) page.forward = target;
  }
  if (cookies.length > 0) page.cookies = cookies;
}

/** A link within its own site shows that the site is more than the frame. */
function isOnlyFrame(page: ParsedPage, frame: Address, url: string): boolean {
  const isOwn = ({ key }: Address): boolean => originOf(key) === new URL(url).origin;
  const hasOwnLinks = page.links.some((link) => link.text !== '' && isOwn(link)) && page.runs.some(({ link }) => link);
  return !isOwn(frame) && !hasOwnLinks && hasLessText(page, MAX_TEXT_BESIDE_FRAME_CHARS);
}
