import { version } from '../package.json';

export const VERSION: string = version;
export const DEFAULT_USER_AGENT = `Crawldeck/${VERSION}`;
