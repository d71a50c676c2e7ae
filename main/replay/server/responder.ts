import type { Language } from '../../../shared/codes/phrases.ts';
import { PREFIX, prefixOf, replayHref, savedAddress } from '../../../shared/replay-paths.ts';
import type { MissingAnswer, StoredAnswer } from '../../../shared/replay.ts';
import { refreshTarget } from '../../page/links.ts';
import { contentTypeOf, mediaTypeOf } from '../../page/sniff.ts';
import { addressOfRequest, type SavedSite } from '../saved-site.ts';
import { rewriteDocument } from './documents.ts';
import { POLICIES } from './policies.ts';

const MAX_REWRITTEN_BYTES = 64 * 2 ** 20;
const PAGE_TYPE = /^(?:text\/html|application\/xhtml\+xml)$/;
const PAGE_DESTINATION = /^(?:document|i?frame|object|embed)$/;

const plain = (status: number, text: string): Response => new Response(`${text}\n`, { status });
const redirect = (location: string): Response => new Response(null, { status: 307, headers: { location } });

function policyFor(type: string): string {
  if (/^(?:text|application)\/(?:x-)?(?:java|ecma)script$/.test(type)) return POLICIES.scripted;
  return /^(?:video\/[\w.-]+|audio\/[\w.-]+|application\/pdf)$/.test(type) ? POLICIES.viewer : POLICIES.inert;
}

/** Answers the replay server's requests. The origin of `startUrl` is served under its own paths. */
export class Responder {
  private readonly home: string;
  readonly startPath: string;

  constructor(
    private readonly site: SavedSite,
    startUrl: string,
    private readonly onMissing: (missing: MissingAnswer) => void,
  ) {
    this.home = new URL(startUrl).origin;
    this.startPath = this.pathOf(startUrl);
  }

  async respond(request: Request, language: Language): Promise<Response> {
    const { headers } = request;
    // It would outlast the server, and answer for whatever uses the port next.
    if (headers.has('service-worker')) return plain(403, 'A saved site cannot install a service worker.');
    const path = request.url.slice(new URL(request.url).origin.length);
    const saved = URL.parse(savedAddress(path, this.home))?.href;
    if (saved === undefined) return plain(400, 'This is not the address of a saved page.');
    const destination = headers.get('sec-fetch-dest');
    const isPage = destination === null || PAGE_DESTINATION.test(destination);
    const ownPath = this.pathOf(saved);
    if (isPage && path.startsWith(PREFIX) && !ownPath.startsWith(PREFIX)) return redirect(ownPath);
    const url = await addressOfRequest(saved, request);
    if (url === null) return plain(405, 'A saved site cannot be changed.');

    const other = isPage || path.startsWith(PREFIX) ? null : this.originOfReferrer(headers);
    // A module on another host imports `/chunk.js`, and means that host's.
    if (other && (await this.site.answer(other + url.slice(this.home.length))).kind !== 'missing')
      return redirect(prefixOf(other) + path);

    const answer = await this.site.answer(url);
    if (answer.kind === 'missing') this.onMissing(answer);
    const type = answer.kind === 'capture' ? mediaTypeOf(contentTypeOf(answer)) : '';
    // What a script fetches as data stays as it is: many an API calls its JSON `text/html`.
    const isRewritten = type === 'text/css' || (isPage && (PAGE_TYPE.test(type) || type === 'image/svg+xml'));
    if (answer.kind === 'capture' && isRewritten && answer.status === 200 && answer.bytes <= MAX_REWRITTEN_BYTES) {
      const isBrowser = destination !== null || /text\/html/.test(headers.get('accept') ?? '');
      return this.rewritten(answer, saved, type, isBrowser && PAGE_TYPE.test(type));
    }
    const asked = { url, range: headers.get('range'), language, startHref: this.startPath };
    const response = await this.site.respond(answer, asked);
    if (answer.kind === 'redirect') response.headers.set('location', this.pathOf(answer.location, other ?? undefined));
    response.headers.delete('refresh');
    response.headers.set('content-security-policy', policyFor(type));
    return response;
  }

  private async rewritten(answer: StoredAnswer, url: string, type: string, guarded: boolean): Promise<Response> {
    const document = { url, type, contentType: contentTypeOf(answer) ?? type, home: this.home, guarded };
    const { body, contentType } = rewriteDocument(await this.site.read(answer), document);
    const headers = new Headers(answer.headers);
    const refresh = headers.get('refresh');
    const target = refresh === null ? null : URL.parse(refreshTarget(refresh) ?? '', url);
    headers.delete('refresh');
    if (refresh !== null && target?.protocol.startsWith('http'))
      headers.set('refresh', `${parseInt(refresh) || 0}; url=${this.pathOf(target.href)}`);
    headers.set('content-type', contentType);
    headers.set('content-security-policy', guarded ? POLICIES.scripted : POLICIES.inert);
    return new Response(new Uint8Array(body), { headers });
  }

  private pathOf(url: string, from = this.home): string {
    return replayHref(url, from, this.home) ?? '/';
  }

  /** Null if the request comes from a document of the home origin. */
  private originOfReferrer(headers: Headers): string | null {
    const path = URL.parse(headers.get('referer') ?? '')?.pathname;
    const origin = path && URL.parse(savedAddress(path, this.home))?.origin;
    return origin && origin !== this.home ? origin : null;
  }
}
