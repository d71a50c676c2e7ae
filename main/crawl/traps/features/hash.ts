import { unitsOf } from '../../../util/code-units.ts';

export const HASH_START = 0x811c9dc5;

/** One step of FNV-1a. */
export function hashStep(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

/** `mix` as a signed number, which V8 need not allocate. */
export function mixSigned(first: number, second: number): number {
  let hash = (Math.imul(first ^ (first >>> 15), 0x85ebca6b) + second + (0x9e3779b9 | 0)) | 0;
  hash = Math.imul(hash ^ (hash >>> 16), 0x21f0aaad);
  hash = Math.imul(hash ^ (hash >>> 15), 0x735a2d97);
  return hash ^ (hash >>> 15);
}

/** Combines two 32-bit values into a well-spread one. The order matters. */
export function mix(first: number, second: number): number {
  return mixSigned(first, second) >>> 0;
}

export function hashText(text: string): number {
  const { length } = text;
  const units = unitsOf(text);
  let hash = HASH_START | 0;
  for (let index = 0; index < length; index++) hash = hashStep(hash, units[index] ?? 0);
  return mix(hash, length);
}
