import type { HeaderList } from '../../../shared/urls.ts';

const VALIDATORS = ['content-length', 'etag', 'last-modified'];

/** The headers by which a file is known again without its body. */
export function validatorsIn(headers: HeaderList): HeaderList {
  return headers.filter(([name]) => VALIDATORS.includes(name));
}
