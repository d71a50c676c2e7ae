import { charCodeAt } from '../../util/code-units.ts';

/** MurmurHash3's finaliser, which spreads the bits of a 32-bit number. */
export function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return value ^ (value >>> 16);
}

/** FNV-1a. Stored pair filters and sketches are made of these hashes, so a change needs a new ANALYSER_VERSION. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0, { length } = text; at < length; at++) hash = Math.imul(hash ^ charCodeAt(text, at), 0x01000193);
  return mix(hash);
}

/** Depends on the order. */
export function hashPair(first: number, second: number): number {
  return mix((Math.imul(first, 0x9e3779b1) + second) | 0);
}
