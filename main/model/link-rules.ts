import { hash } from 'node:crypto';

/** The name of the note that holds a host's learnt link rules. */
export type LinkRulesNote = `links:${string}`;

/** By a digest, so that erasing a host leaves no note with its name. */
export const linkRulesNote = (host: string): LinkRulesNote => `links:${hash('sha1', host, 'hex')}`;
