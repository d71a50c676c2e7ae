import { parse } from 'tldts';

const PRIVATE_ENDING = /\.(test|example|invalid|localhost|local|internal|lan)$/i;

/** Tells `example.org` from `report.pdf`. */
export function hasKnownEnding(name: string): boolean {
  return name.includes('.') && (PRIVATE_ENDING.test(name) || parse(name).isIcann === true);
}
