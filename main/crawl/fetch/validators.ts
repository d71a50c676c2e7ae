import { isDeepStrictEqual } from 'node:util';
import type { HeaderList } from '../../../shared/urls.ts';
import { headerValue } from '../../util/headers.ts';

const VALIDATORS = ['content-length', 'etag', 'last-modified'];
/** A script and the server in front of it each read the clock, and round it to seconds. */
const MAX_STAMP_LAG_MS = 3000;

/** The headers that show whether a file has changed, without its body. */
export function validatorsIn(headers: HeaderList): HeaderList {
  return headers.filter(([name]) => VALIDATORS.includes(name));
}

/** Whether a file that is not downloaded is as before. A script's `Last-Modified` of this very moment says nothing. */
export function hasSameValidators(before: HeaderList, now: HeaderList): boolean {
  const timeOf = (name: string): number => Date.parse(headerValue(now, name) ?? '');
  const isStamp = Math.abs(timeOf('date') - timeOf('last-modified')) <= MAX_STAMP_LAG_MS;
  const telling = (headers: HeaderList): HeaderList =>
    validatorsIn(headers).filter(([name]) => !isStamp || name !== 'last-modified');
  return isDeepStrictEqual(telling(before), telling(now));
}
