import type { TrapDetector } from '../model/detector.ts';
import { aliases } from './aliases/detector.ts';
import { combinations } from './combinations/detector.ts';
import { figures } from './figures.ts';
import { tarpits } from './tarpits.ts';
import { cycles } from './cycles.ts';
import { endlessHosts } from './endless-hosts.ts';
import { endlessResponses } from './endless-responses.ts';
import { errorPages } from './error-pages.ts';
import { generatedSpaces } from './generated-spaces/detector.ts';
import { nearCopies } from './near-copies.ts';
import { noise } from './noise.ts';
import { novelty } from './novelty.ts';
import { parameterSamples } from './parameter-samples.ts';
import { slowdown } from './slowdown.ts';
import { views } from './views.ts';
import { lowYield } from './yield/detector.ts';

/** The detectors of one crawl. The first hold wins, and each `assess` sees the verdict of those above it. */
export const listDetectors = (): TrapDetector[] => [
  endlessHosts,
  aliases,
  errorPages,
  nearCopies,
  noise(),
  novelty,
  figures,
  generatedSpaces,
  tarpits,
  endlessResponses,
  views,
  cycles,
  lowYield,
  combinations,
  parameterSamples,
  slowdown,
];
