import type { Dispatch } from '../../shared/commands.ts';
import type { ServiceEvent } from '../../shared/events.ts';
import type { Resolver } from '../crawl/fetch/types.ts';
import type { Politeness } from '../crawl/politeness/host-pace.ts';
import type { BodyReader } from '../crawl/read-result.ts';
import type { Homes } from '../store/homes.ts';
import type { Library } from '../store/library.ts';

/** What all crawls of one service share. */
export interface Environment {
  library: Library;
  homes: Homes;
  politeness: Politeness;
  reader: BodyReader;
  resolver: Resolver | undefined;
  emit(event: ServiceEvent): void;
  /** The service itself, for commands that other processes hand over. */
  dispatch: Dispatch;
}
