import type { Readable } from 'node:stream';
import { SNIFF_BYTES } from './body-plan.ts';
import type { FetchResponse } from './types.ts';

/** Some drawing programs give an SVG the doctype of HTML. A script's warning may begin with any tag. */
const HTML_DOCUMENT =
  /^\s*<(?:!doctype html[^>]*>\s*<(?!svg)|(?:html|head|body|title|meta|script|div|h1|p|br?)[\s/>])/i;
/** A stream that has ended with no bytes never becomes readable. */
const EVENTS = ['readable', 'end', 'close'];

/** Leaves the bytes in the stream. Null if it ends or breaks before it has any. */
function firstChunk(stream: Readable): Promise<Buffer | null> {
  return new Promise((resolve) => {
    const look = (): void => {
      for (const event of EVENTS) stream.off(event, look);
      const chunk = stream.read() as Buffer | null;
      if (chunk) stream.unshift(chunk);
      resolve(chunk);
    };
    if (stream.destroyed) resolve(null);
    else for (const event of EVENTS) stream.on(event, look);
  });
}

/** A server goes by a file's name, so an error page that was saved as `logo.png` is sent as `image/png`. */
export async function falseImageIn(stream: Readable, isComplete: () => boolean): Promise<FetchResponse['falseImage']> {
  const chunk = await firstChunk(stream);
  if (!chunk) return isComplete() ? 'empty' : undefined;
  return HTML_DOCUMENT.test(chunk.toString('utf8', 0, SNIFF_BYTES)) ? 'html' : undefined;
}
