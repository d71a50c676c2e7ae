import type { Fingerprints } from '../features/fingerprints.ts';
import { mix } from '../features/hash.ts';
import { locateSpot, type Noise } from '../features/noise.ts';
import { sectionOf, spacesOf } from '../features/spaces.ts';
import type { UrlFeatures } from '../features/url.ts';
import { ModelPart } from './base.ts';

const MAX_RECORDS = 100;

export const sectionNoiseId = (url: UrlFeatures): number => mix(sectionOf(url), 1);

/**
 * The blocks of a page that are noise. Another kind of page may have its own text where the noise was,
 * so unless the page is `alike`, the block before each spot must agree too.
 */
export function maskOf({ spots }: Noise, page: Fingerprints, alike: boolean): Set<number> {
  const fitting = alike ? spots : spots.filter(({ before }) => before && page.outline.includes(before[0]));
  return new Set(fitting.flatMap((spot) => locateSpot(spot, page) ?? []));
}

/** Where the host's pages change by themselves. Detectors find that out with `refetch`. */
export class NoiseMasks extends ModelPart {
  /** By the id of a space, or by `sectionNoiseId`. */
  readonly noise = this.tables.records<Noise>('noise', MAX_RECORDS);
  /** The same ids, once a page has been fetched again for them. */
  readonly refetched = this.tables.set('refetched');

  /** The noise of the narrowest space around the URL that has any. */
  at(url: UrlFeatures): Noise | undefined {
    if (this.noise.size === 0 || !this.host.settings.noise) return undefined;
    return this.noise.get(spacesOf(url).findLast((id) => this.noise.get(id)) ?? NaN);
  }

  /** Noise met elsewhere in the same folder or script. It is not sure to apply here, so it makes no page a copy. */
  inSection(url: UrlFeatures): Noise | undefined {
    return this.host.settings.noise && this.noise.size > 0 ? this.noise.get(sectionNoiseId(url)) : undefined;
  }
}
