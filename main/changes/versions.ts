import type { HeaderList } from '../../shared/urls.ts';
import type { Line, PageText } from '../model/page-text.ts';
import { toAddress } from '../url/canonical.ts';
import { decompress } from '../util/compression.ts';
import type { Version } from './diff/difference.ts';
import type { HistoryViews } from './storage.ts';

/** Parses a body in a reading thread. Null for one that is no page or document. */
export type TextReader = (body: { url: string; headers: HeaderList; body: Uint8Array }) => Promise<PageText | null>;

export interface Answer {
  url: string;
  at: number;
  status: number;
  headers: HeaderList;
  /** Under raw deflate. */
  packed?: Uint8Array;
}

const field = (name: string, text: string): Line[] => (text ? [{ place: `@${name}`, pieces: [{ text }] }] : []);

export async function versionOf({ url, at, status, headers, packed }: Answer, read: TextReader): Promise<Version> {
  const page = packed && status < 300 ? await read({ url, headers, body: decompress(packed) }) : null;
  const location = status >= 300 && status < 400 ? headers.find(([name]) => name === 'location')?.[1] : undefined;
  const target = location === undefined ? page?.refresh : (toAddress(location, url)?.key ?? location);
  const lines = [
    ...field('status', String(status)),
    ...(target ? [{ place: '@redirect', pieces: [{ text: '', link: target }] }] : []),
    ...field('title', page?.title ?? ''),
    ...field('noindex', page?.noindex ? 'noindex' : ''),
  ];
  return { at, title: page?.title ?? '', lines: lines.concat(page?.lines ?? []), hasText: page !== null };
}

/** Null if the fetch has been deleted. */
export async function storedVersion(
  views: HistoryViews,
  read: TextReader,
  { urlId, href }: { urlId: number; href: string },
  fetchId: number | null,
): Promise<Version | null> {
  const answer = fetchId === null ? null : await views.changeHistory.answer(urlId, fetchId);
  if (fetchId === null || !answer) return null;
  const capture = answer.status < 300 ? await views.capture(urlId, fetchId) : null;
  return versionOf({ ...answer, url: href, packed: capture?.packed }, read);
}

export function withStatus(version: Version, status: number | null): Version {
  const lines = version.lines.filter(({ place }) => place !== '@status');
  return status === null ? version : { ...version, lines: [...field('status', String(status)), ...lines] };
}
