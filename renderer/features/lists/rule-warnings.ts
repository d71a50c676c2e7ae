import type { Input } from '../../../shared/commands.ts';
import { api } from '../../api/client.ts';
import { problemText } from '../../text/sentences.ts';

/** What a form must ask about before it blocks these rules, such as one that takes a root. */
export async function ruleWarnings(input: Input<'checkRules'>): Promise<string[]> {
  return input.rules.length > 0 ? (await api.checkRules(input)).warnings.map(problemText) : [];
}
