import { SavedState } from '../../state/tables.ts';

const MAX_SPACES = 2000;

/** The pages of one host, folder, script or pattern that link to one another. */
export interface Space {
  stage: 'watched' | 'generated' | 'cleared';
  entry: string | null;
  detection: number;
  fetched: number;
  /** Its latest pages: all, the novel ones, those of them with new links in it, and those links. */
  window: { fetched: number; novel: number; linking: number; links: number };
  /** Fetches for which it has kept growing. */
  growing: number;
  /** The first few different folders or pages directly below it. */
  branches: number[];
  /** The latest pages that had new links, each from another branch. */
  samples: string[];
  /** A bit for each `Direction` that links took from its made-up pages. */
  directions: number;
  /** Of a generator behind a script: the hashes of the tokens that all its addresses have. */
  fixed?: number[];
}

export class State extends SavedState {
  readonly spaces = this.tables.records<Space>('spaces', MAX_SPACES);
  /** Of a space: its made-up pages that had fresh text but led nowhere. */
  readonly inconclusive = this.tables.counter('inconclusive');
  /** Of a `formOf`: the generated space whose addresses have it. */
  readonly byForm = this.tables.map('byForm');
}

export function editSpace({ spaces }: State, id: number): Space | undefined {
  const space = spaces.get(id);
  return space && spaces.edit(id, space);
}
