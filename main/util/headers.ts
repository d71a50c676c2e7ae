import type { HeaderList } from '../../shared/urls.ts';

/** The first header of this name, which is given in lower case. */
export function headerValue(headers: HeaderList, name: string): string | undefined {
  return headers.find(([written]) => written.toLowerCase() === name)?.[1];
}

/** Every header of this name, which is given in lower case. */
export function headerValues(headers: HeaderList, name: string): string[] {
  return headers.filter(([written]) => written.toLowerCase() === name).map(([, value]) => value);
}

/** What a 304 may say anew: all but the headers that describe the body. */
export const withoutBodyHeaders = (headers: HeaderList): HeaderList =>
  headers.filter(([name]) => !/^(?:content-|transfer-encoding$)/.test(name));
