import type { Handlers } from '../input/handler-table.ts';
import type { ServiceContext } from '../runs/coordinator.ts';

/** The imports under way in one service. */
export class Imports {
  private readonly running = new Map<AbortController, { job: string; ended: Promise<unknown> }>();

  constructor(private readonly context: ServiceContext) {}

  readonly handlers: Handlers<'importArchives' | 'cancelImport'> = {
    importArchives: (input) => {
      const control = new AbortController();
      const result = import('./import-archives.ts').then((module) =>
        module.importArchives(this.context, input, control.signal),
      );
      const forget = (): void => void this.running.delete(control);
      this.running.set(control, { job: input.job, ended: result.then(forget, forget) });
      return result;
    },

    cancelImport: async ({ job }) => {
      await this.cancel(job);
      return {};
    },
  };

  /** All, or those of one job. Resolves once what they had stored is removed. */
  async cancel(job?: string): Promise<void> {
    const chosen = [...this.running].filter(([, each]) => job === undefined || each.job === job);
    for (const [control] of chosen) control.abort();
    await Promise.all(chosen.map(([, { ended }]) => ended));
  }
}
