import type { Status } from '../../../shared/progress.ts';
import type { Engine } from '../../crawl/engine/engine.ts';

/** This process's work on a crawl: alone on a folder, or as one worker of a cluster. */
export interface ActiveRun {
  /** What commands may do with the running engine. */
  readonly engine: Pick<
    Engine,
    | 'phase'
    | 'activity'
    | 'diagnostics'
    | 'forgetRobotsFailures'
    | 'dropCookies'
    | 'configure'
    | 'wake'
    | 'unpark'
    | 'track'
  >;
  /** Resolves, and never rejects, once the engine has ended and everything is saved. */
  readonly ended: Promise<Status>;
  /** Set while the run waits for disk space. The store cannot record that, so this stands in for its status. */
  readonly diskFullStatus?: Status | null;
  status(): Promise<Status>;
  stop(): Promise<Status>;
  /** A root has redirected to another host, so URLs that were skipped as out of scope must be judged again. */
  reconsiderScope(): void;
}
