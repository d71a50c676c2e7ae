// A fetch's headers are JSON pairs. Those that a URL's present version does not use may be deflated instead, since
// they are most of what an unchanged page adds at each recrawl. Read either kind with `readHeaders`.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { HeaderList } from '../../../shared/urls.ts';

export type StoredHeaders = string | Uint8Array;

/** Deflate's preset dictionary, with the likeliest text last. Stored headers need it, so it never changes. */
const dictionary = Buffer.from(
  [
    `["content-security-policy","default-src 'self' data:; script-src 'self' 'unsafe-inline' 'nonce-; style-src 'self'; img-src * data:"],`,
    '["strict-transport-security","max-age=31536000; includeSubDomains"],["referrer-policy","strict-origin-when-cross-origin"],',
    '["access-control-allow-origin","*"],["x-xss-protection","1; mode=block"],["x-frame-options","SAMEORIGIN"],',
    '["x-content-type-options","nosniff"],["x-request-id",""],["x-powered-by","PHP/"],["x-cache","HIT"],["age",""],',
    '["content-disposition","attachment; filename="],["location","https://"],["link","<https://www."],["set-cookie",""],',
    '["server","Apache"],["server","nginx"],["server","cloudflare"],["accept-ranges","bytes"],["content-language","en"],',
    '["pragma","no-cache"],["cache-control","private, no-store, no-cache, must-revalidate, max-age=0"],',
    '["vary","Accept-Encoding, Cookie"],["content-encoding","gzip"],["etag","W/\\""],["content-length",""],["connection","close"],',
    '["expires","Thu, 01 Jan 1970 00:00:00 GMT"],["last-modified","Mon, Tue, Wed, Fri, Sat, Sun, "],',
    '[["content-type","text/html; charset=UTF-8"],[["content-type","text/html; charset=utf-8"],["date"," GMT"],',
    '["connection","keep-alive"],["keep-alive","timeout=5"],["transfer-encoding","chunked"]]',
    '["if-none-match","\\""],["if-modified-since"," GMT"],["cookie",""]][["host","www.',
    '"],["user-agent","Crawldeck/0.1.0"],',
    '["accept","text/html,application/xhtml+xml,application/xml;q=0.9,application/pdf;q=0.8,text/plain;q=0.8,*/*;q=0.5"],',
    '["accept-language","en,ko;q=0.9,*;q=0.5"],["accept-encoding","gzip, deflate, br, zstd;q=0.5"],["referer","https://',
  ].join(''),
);

export function packHeaders(stored: StoredHeaders): Uint8Array {
  return typeof stored === 'string' ? deflateRawSync(stored, { dictionary }) : stored;
}

export function readHeaders(stored: StoredHeaders): HeaderList {
  const json = typeof stored === 'string' ? stored : inflateRawSync(stored, { dictionary }).toString();
  return JSON.parse(json) as HeaderList;
}
