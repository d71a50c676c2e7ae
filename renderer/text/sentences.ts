// The sentences that shared/ makes from data, in the window's language and safe to show.
import type { Facts } from '../../shared/codes/phrases.ts';
import { describeReason } from '../../shared/codes/reasons.ts';
import { describeProblem, type Problem } from '../../shared/problem.ts';
import { decodeAndSanitize } from './sanitize.ts';
import { language } from './translate.ts';

export function problemText(problem: Problem): string {
  return decodeAndSanitize(describeProblem(problem, language()));
}

export function reasonText({ reason, evidence }: { reason: string | null; evidence: Facts | null }): string {
  return reason ? decodeAndSanitize(describeReason(reason, evidence, language())) : '';
}
