import { headerValues } from '../util/headers.ts';
import type { Directives, ReadTask } from './page.ts';

/** Directives with a value. Their colon names no robot, and `max-image-preview: none` does not mean `none`. */
const WITH_VALUE = /\b(?:max-(?:snippet|image-preview|video-preview)|unavailable[_-]after)\s*:\s*[^\s,;]*/g;
const WORD = /\b([a-z][\w.-]*)\s*(:)?/g;

export function noDirectives(): Directives {
  return { noindex: false, nofollow: false, noarchive: false };
}

/** What the body and X-Robots-Tag forbid together. */
export function directivesOf(task: ReadTask, inBody = noDirectives()): Directives {
  if (task.ignoreDirectives) return noDirectives();
  const directives = { ...inBody };
  for (const value of headerValues(task.headers, 'x-robots-tag')) addDirectives(directives, value, task.agent);
  return directives;
}

/**
 * Adds what one robots META or X-Robots-Tag forbids. `name:` addresses what follows to that robot.
 * `index`, `follow` and `all` lift nothing, so the stricter of two wins.
 */
export function addDirectives(directives: Directives, value: string, agent: string): void {
  let forUs = true;
  for (const [, word, colon] of value.toLowerCase().replace(WITH_VALUE, '').matchAll(WORD)) {
    if (colon) forUs = isAddressedTo(agent, word ?? '');
    if (colon || !forUs) continue;
    if (word === 'noindex' || word === 'none') directives.noindex = true;
    if (word === 'nofollow' || word === 'none') directives.nofollow = true;
    if (word === 'noarchive' || word === 'nocache') directives.noarchive = true;
  }
}

/** `name` is in lower case. */
export function isAddressedTo(agent: string, name: string): boolean {
  return name === 'robots' || (name !== '' && name === agent.toLowerCase());
}
