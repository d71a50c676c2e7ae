import { splitQuery } from '../../../url/shapes.ts';
import { hashText } from './hash.ts';

const IMAGE_FILE = /\.(?:gif|png|jpe?g|webp|svg|avif|ico)$/i;
const TIME_OF_REQUEST = /&(?:\w+=)?1\d{9}(?:\d{3})?(?=&|$)/;

/** The query of `pixel.gif?r=8f3a` only defeats caches. A value from the page's own address is kept. */
function withoutCacheBuster(source: string, url: string): string {
  const mark = source.indexOf('?');
  if (mark < 0) return source;
  if (!IMAGE_FILE.test(source.slice(0, mark))) return source.replace(TIME_OF_REQUEST, '');
  const own = new Set(url.slice(url.indexOf('/', url.indexOf('//') + 2)).split(/[/?&=.]/));
  const kept = splitQuery(source.slice(mark + 1)).filter(
    ([, value]) => value && !value.includes('-') && own.has(value),
  );
  return source.slice(0, mark) + kept.join();
}

/** Hashes an image's address. `echoless` hashes only its name where the page may link to it by a relative path. */
export function imageHashes(source: string, url: string): { hash: number; echoless: number } {
  const address = withoutCacheBuster(source, url);
  const hash = hashText(address);
  const folder = url.slice(0, url.lastIndexOf('/') + 1);
  const parent = folder.slice(0, folder.lastIndexOf('/', folder.length - 2) + 1);
  const isNear = address.startsWith(parent.split('/').length > 4 ? parent : folder);
  return { hash, echoless: isNear ? hashText(address.slice(address.lastIndexOf('/'))) : hash };
}
