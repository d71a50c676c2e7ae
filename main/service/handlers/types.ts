import type { CheckedInput, CommandName, Output } from '../../../shared/commands.ts';
import type { Environment } from '../environment.ts';
import type { QueryRunner } from '../queries/query-runner.ts';
import type { Readers } from '../readers.ts';
import type { Writers } from '../writers.ts';

export type Handlers<Names extends CommandName> = {
  [Name in Names]: (input: CheckedInput<Name>) => Promise<Output<Name>>;
};

/** What handlers work with. */
export interface Workbench extends Environment {
  writers: Writers;
  readers: Readers;
  queries: QueryRunner;
}
