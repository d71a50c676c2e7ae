import type { HeaderList } from '../../../shared/urls.ts';

const VALIDATORS = ['content-length', 'etag', 'last-modified'];

/** The headers that show whether a file has changed, without its body. */
export function validatorsIn(headers: HeaderList): HeaderList {
  return headers.filter(([name]) => VALIDATORS.includes(name));
}
