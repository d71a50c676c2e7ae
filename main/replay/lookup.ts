// From an address, as a page would ask for it, to the stored response that answers it.
import { REDIRECT_STATUSES } from '../crawl/fetch/results.ts';
import type { Address } from '../url/address.ts';
import { toAddress } from '../url/canonical.ts';
import { asGet, isFormPost, postOf } from '../url/post.ts';
import { headerValue, headerValues } from '../util/headers.ts';
import { otherSpellings } from './spellings.ts';
import type { ReplayCapture, ReplaySource, ReplayUrl } from './storage.ts';

const MAX_REDIRECTS = 20;
const MAX_SPELLINGS_TRIED = 5;

/** `not-stored`: the crawl's own state of `address` says why. */
export type Missing = { kind: 'missing'; address: Address; why: 'blocked' | 'noarchive' | 'not-stored' };
/** A 2xx response. Its `body` is null only if it was empty. */
export type Found = { kind: 'capture'; capture: ReplayCapture };
/** `location` is `to` with the fragment that the site gave. */
export type Redirect = { kind: 'redirect'; capture: ReplayCapture; to: Address; location: string };

const isSuccess = ({ status }: ReplayCapture): boolean => status >= 200 && status < 300;

function isWhole({ status, body, headers }: ReplayCapture): boolean {
  return body !== null || status === 204 || headerValue(headers, 'content-length') === '0';
}

/** A file that forbids archiving has no version of its own that would say so. */
function forbidsArchiving({ noarchive, captures }: ReplayUrl): boolean {
  const latest = captures.find(isSuccess);
  if (noarchive || latest?.body !== null) return noarchive;
  return headerValues(latest.headers, 'x-robots-tag').some((value) => /noarchive/i.test(value));
}

/** Null for a redirect to itself, which only set a cookie. */
function redirectOf(capture: ReplayCapture): Redirect | null {
  const written = REDIRECT_STATUSES.has(capture.status) ? headerValue(capture.headers, 'location') : undefined;
  if (written === undefined) return null;
  // Node reads a header's bytes as Latin-1.
  const utf8 = Buffer.from(written, 'latin1').toString();
  const text = /[^\0-\xff]/.test(written) || utf8.includes('\ufffd') ? written : utf8;
  const to = toAddress(text, capture.url);
  if (!to || to.key === capture.key) return null;
  return { kind: 'redirect', capture, to, location: to.href + new URL(text, capture.url).hash };
}

/** The responses that could answer, best first: the latest before `until`, and else the earliest after it. */
function answersOf({ captures, current }: ReplayUrl, until: number): (Found | Redirect)[] {
  // What came after the current version was not taken for the page: a login form, or a notice of removal.
  const usable = captures.slice(
    Math.max(
      0,
      captures.findIndex(({ fetch }) => fetch === current),
    ),
  );
  const ordered = [...usable.filter(({ at }) => at < until), ...usable.filter(({ at }) => at >= until).reverse()];
  return ordered.flatMap<Found | Redirect>((capture) =>
    isSuccess(capture) && isWhole(capture) ? { kind: 'capture', capture } : (redirectOf(capture) ?? []),
  );
}

/** Looks addresses up in one visit of a crawl. A page that the visit did not fetch anew is taken from the nearest one. */
export class Lookup {
  /** `until` is when the next visit began. */
  constructor(
    private readonly source: ReplaySource,
    private readonly until = Infinity,
  ) {}

  /** Visit 0 is the first crawl, and 1 the first recrawl. Without one, the latest. */
  static async of(source: ReplaySource, visit?: number): Promise<Lookup> {
    if (visit === undefined) return new Lookup(source);
    const starts = await source.views.visitStarts();
    return new Lookup(source, starts.find((start) => start.visit > visit)?.startedAt);
  }

  /** What the server would have answered. A request by POST has the address that `postHref` gives it. */
  async answer(address: Address): Promise<Found | Redirect | Missing> {
    const answers = await this.answersTo(address);
    if (!Array.isArray(answers)) return answers;
    const [best] = answers;
    const page = answers.find(({ kind }) => kind === 'capture');
    // A site that has closed may send every address to a notice that was never saved.
    if (best.kind === 'redirect' && page && (await this.follow(best.to, 1)).kind === 'missing') return page;
    return best;
  }

  /** As `answer`, at the end of all redirects. The capture's `url` says where that is. */
  async find(address: Address): Promise<Found | Missing> {
    const first = await this.answer(address);
    return first.kind === 'redirect' ? this.follow(first.to, 1) : first;
  }

  private async follow(address: Address, hops: number): Promise<Found | Missing> {
    if (hops > MAX_REDIRECTS) return { kind: 'missing', address, why: 'not-stored' };
    const answers = await this.answersTo(address);
    if (!Array.isArray(answers)) return answers;
    const [best] = answers;
    if (best.kind === 'capture') return best;
    const end = await this.follow(best.to, hops + 1);
    return end.kind === 'missing' ? (answers.find((one) => one.kind === 'capture') ?? end) : end;
  }

  private async answersTo(address: Address): Promise<[Found | Redirect, ...(Found | Redirect)[]] | Missing> {
    const { views, policy } = this.source;
    if (policy.blockedBy(address) !== null) return { kind: 'missing', address, why: 'blocked' };
    const own = await views.replayUrl(address.key);
    for await (const key of this.keysFor(address, own)) {
      const url = key === address.key ? own : await views.replayUrl(key);
      const href = url?.captures[0]?.url;
      if (!url || href === undefined) continue;
      if (policy.blockedBy({ key, href }) !== null) return { kind: 'missing', address, why: 'blocked' };
      if (forbidsArchiving(url)) return { kind: 'missing', address, why: 'noarchive' };
      // Another spelling may redirect to the very address that was asked for.
      const [best, ...others] = answersOf(url, this.until).filter(
        (answer) => answer.kind === 'capture' || answer.to.key !== address.key,
      );
      if (best) return [best, ...others];
    }
    return { kind: 'missing', address, why: 'not-stored' };
  }

  /** The address itself, and then those that stand for it, the surest first. */
  private async *keysFor(address: Address, own: ReplayUrl | null): AsyncGenerator<string> {
    const { views, policy } = this.source;
    yield address.key;
    const post = postOf(address.href);
    // The crawler asks for a posted form by GET, unless the site insists.
    const standIn = post && isFormPost(post) ? toAddress(asGet(post)) : policy.ignored.fold(address)?.address;
    if (standIn) yield standIn.key;
    const aliasName = own?.reason === 'alias' ? String(own.evidence?.name) : undefined;
    yield* (await otherSpellings(views, address.key, aliasName)).slice(0, MAX_SPELLINGS_TRIED);
    yield address.key.replace(/^https?/, (scheme) => (scheme === 'http' ? 'https' : 'http'));
  }
}
