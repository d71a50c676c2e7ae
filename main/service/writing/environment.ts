import type { Dispatch } from '../../../shared/commands.ts';
import type { ServiceEvent } from '../../../shared/events.ts';
import type { Resolver } from '../../crawl/fetch/types.ts';
import type { Politeness } from '../../crawl/politeness/host-pace.ts';
import type { BodyReader } from '../../crawl/read-result.ts';
import type { KeyRing } from '../../model/key-ring.ts';
import type { Library } from '../../store/library.ts';
import type { Locations } from '../../store/locations.ts';
import type { Recounts } from '../status/recount.ts';

/** What all crawls of one service share. */
export interface Environment {
  library: Library;
  locations: Locations;
  politeness: Politeness;
  reader: BodyReader;
  resolver: Resolver | undefined;
  keyRing: KeyRing;
  recounts: Recounts;
  emit(event: ServiceEvent): void;
  /** The service itself, for commands that call others and for those that other processes forward. */
  dispatch: Dispatch;
}
