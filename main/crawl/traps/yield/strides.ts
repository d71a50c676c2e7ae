import { Fact, type HostMemory } from '../memory/host-memory.ts';
import type { Visit } from '../scene.ts';
import { dayOf } from '../url/dates.ts';
import { isStep, type Place } from '../url/place.ts';

const LONGEST_STRIDE_DAYS = 32;
const SHORTEST_LEAP_DAYS = 330;

/** A calendar's months and days may share a pattern, and be told apart by a word. */
const scaleOf = ({ patternId, tokens }: Place): number =>
  tokens.reduce((sum, { kind, hash }) => (kind === 'word' ? (sum + hash) | 0 : sum), patternId);

function daysBetween(from: Place, to: Place): number {
  if (!from.dated || !to.dated || !isStep(from, to)) return 0;
  return Math.round(Math.abs((dayOf(to) ?? NaN) - (dayOf(from) ?? NaN))) || 0;
}

/** Learns how far "next" goes at this scale of a calendar. */
export function noteStride(memory: HostMemory, { place, offspring }: Visit): void {
  if (!place.dated) return;
  const strides = offspring.map((link) => daysBetween(place, link)).filter((days) => days <= LONGEST_STRIDE_DAYS);
  const longest = Math.max(0, ...strides);
  if (longest > memory.recall(Fact.stride, scaleOf(place))) memory.note(Fact.stride, scaleOf(place), longest);
}

/** The steps that a link such as "next year" passes over. Counting them keeps a walk spreading evenly from its start. */
export function stepsSkipped(memory: HostMemory, from: Place, to: Place): number {
  const days = daysBetween(from, to);
  const stride = days >= SHORTEST_LEAP_DAYS ? memory.recall(Fact.stride, scaleOf(to)) : 0;
  return stride && Math.round(days / stride) - 1;
}
