import type { CheckedInput, Output } from '../../../shared/commands.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import type { MissingAnswer, StoredAnswer } from '../../../shared/replay.ts';
import type { HeaderList } from '../../../shared/urls.ts';
import { readFrom, readPart } from '../../replay/body-range.ts';
import { contentHeaders } from '../../replay/content-headers.ts';
import { Lookup, type Missing } from '../../replay/lookup.ts';
import { causeOfMissing } from '../../replay/missing-cause.ts';
import type { ReplayCapture } from '../../replay/storage.ts';
import { toAddress } from '../../url/canonical.ts';
import { isPost, postTarget } from '../../url/post.ts';
import { parseTypedUrl } from '../../url/typed-url.ts';
import type { Handlers } from '../input/handler-table.ts';
import type { OpenCrawl, Readers } from './readers.ts';
import { findUrl } from './why.ts';

export type ReplayQueryName = 'replayStart' | 'replayAnswer' | 'replayBytes';

const RENDERED: HeaderList = [['content-type', 'text/html; charset=utf-8']];

async function missingAnswer(crawl: OpenCrawl, missing: Missing): Promise<MissingAnswer> {
  const url = missing.address.href;
  const cause = await causeOfMissing(crawl, missing, false);
  const mayBeAllowed = missing.why === 'not-stored' && isPost(url) && !crawl.policy.allowsPost(url);
  const remedy = mayBeAllowed && { reason: 'post-not-allowed', evidence: { address: postTarget(url) } };
  return { kind: 'missing', url, ...cause, ...remedy };
}

async function storedAnswer({ views, policy }: OpenCrawl, capture: ReplayCapture): Promise<StoredAnswer> {
  const { url, fetch, at, status, dom } = capture;
  // Without its scripts and data, a rendered page would stay an empty shell.
  const asRendered = dom !== null && policy.settings.assets !== 'save';
  const body = asRendered ? dom : capture.body;
  const start = (body === null ? null : await readPart(views, body, 0)) ?? Buffer.alloc(0);
  const bytes = asRendered || body === null ? start.length : Math.max(capture.bytes, start.length);
  const headers = asRendered ? RENDERED : contentHeaders(capture.headers, start);
  return { kind: 'capture', url, fetch, at, status, headers, body, bytes };
}

async function answer(crawl: OpenCrawl, { url, visit }: CheckedInput<'replayAnswer'>): Promise<Output<'replayAnswer'>> {
  const found = await (await Lookup.of(crawl, visit)).answer(toAddress(url) ?? parseTypedUrl(url));
  if (found.kind === 'capture') return storedAnswer(crawl, found.capture);
  if (found.kind === 'redirect') return { kind: 'redirect', status: found.capture.status, location: found.location };
  return missingAnswer(crawl, found);
}

async function start(crawl: OpenCrawl, { url, visit }: CheckedInput<'replayStart'>): Promise<Output<'replayStart'>> {
  const visits = await crawl.views.visitStarts();
  if (visit !== undefined && visit > (visits.at(-1)?.visit ?? 0))
    throw new CrawldeckError('bad-input', { field: 'visit', detail: `the latest is ${visits.at(-1)?.visit ?? 0}` });
  const typed = url ?? crawl.policy.config.roots[0] ?? (await crawl.views.roots())[0]?.key ?? '';
  const { address } = await findUrl(crawl, typed);
  const lookup = await Lookup.of(crawl, visit);
  const plain = toAddress(address.href) ?? address;
  const end = (await lookup.answer(plain)).kind === 'redirect' ? await lookup.find(plain) : undefined;
  const href = end?.kind === 'capture' ? end.capture.url : plain.href;
  return { url: href + (/#[^]*/.exec(typed.trim())?.[0] ?? ''), visits };
}

export function replayQueries(readers: Readers): Handlers<ReplayQueryName> {
  return {
    replayStart: (input) => readers.read(input.crawl, (crawl) => start(crawl, input)),
    replayAnswer: (input) => readers.read(input.crawl, (crawl) => answer(crawl, input)),
    replayBytes: ({ crawl, body, bytes, start }) =>
      readers.read(crawl, async ({ views }) => ({
        base64: (await readFrom(views, body, bytes, start)).toString('base64'),
      })),
  };
}
