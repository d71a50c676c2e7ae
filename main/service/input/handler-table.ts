import type { CheckedInput, CommandName, Output } from '../../../shared/commands.ts';

/** A handler for each of these commands. Its input has passed the command's schema. */
export type Handlers<Names extends CommandName> = {
  [Name in Names]: (input: CheckedInput<Name>) => Promise<Output<Name>>;
};
