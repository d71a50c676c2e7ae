import { create } from 'zustand';
import type { ImportProgress } from '../../shared/import.ts';

export interface RunningImport extends ImportProgress {
  /** The first file's, without its folder. */
  name: string;
}

/** The imports that this window has started and that have not ended, by job. */
export const useImports = create<Record<string, RunningImport>>(() => ({}));

export function applyImporting({ job, stage, done, total }: ImportProgress & { job: string }): void {
  const running = useImports.getState()[job];
  if (running) useImports.setState({ [job]: { ...running, stage, done, total } });
}

export function forgetImport(job: string): void {
  useImports.setState((all) => Object.fromEntries(Object.entries(all).filter(([other]) => other !== job)), true);
}
