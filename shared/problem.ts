import { fileFaults } from './codes/file-faults.ts';
import { cookieFileErrors, cookieFileWarnings, signInFailures } from './codes/sign-in.ts';
import { OUT_OF_SPACE, readSystemError } from './system-errors.ts';
import { z } from 'zod';
import { withPlainDetail } from './codes/details.ts';
import { failures, usageErrors } from './codes/errors.ts';
import { Facts, sayCode, type Wording } from './codes/phrases.ts';
import { describeReason } from './codes/reasons.ts';
import { warnings } from './codes/warnings.ts';
import { nameField } from './field-names.ts';
import { describeRequirement, validationFacts } from './validation.ts';

const usagePhrases = { ...usageErrors, ...cookieFileErrors };
const warningPhrases = { ...warnings, ...cookieFileWarnings };
const problemPhrases = { ...usagePhrases, ...failures, ...signInFailures, ...fileFaults, ...warningPhrases };
export type WarningCode = keyof typeof warningPhrases;
export type ProblemCode = keyof typeof problemPhrases;

/** An error as it crosses a thread, IPC or HTTP. `message` is its sentence for the command line. */
export const Problem = z.object({ code: z.string(), facts: Facts, message: z.string() });
export type Problem = z.infer<typeof Problem>;

/** A problem may wrap another problem (`cause`) or a URL's `reason`, whose sentence becomes its `detail`. */
export function describeProblem({ code, facts: given }: Omit<Problem, 'message'>, wording: Wording): string {
  const { cause, reason, must, field } = given;
  const facts = { ...withPlainDetail(given, wording) };
  if (typeof must === 'string') facts.detail = describeRequirement(must, facts, wording);
  // In a damaged file, a field goes by its key, since that is what its reader must look for.
  if (typeof field === 'string' && wording !== 'cli' && (cause ?? code) === 'bad-input')
    facts.field = code === 'file-damaged' ? field : nameField(field, wording);
  if (typeof cause === 'string') facts.detail = sayCode(problemPhrases, cause, facts, wording);
  if (typeof reason === 'string') facts.detail = describeReason(reason, given, wording);
  // A wrapped sentence loses its full stop inside brackets.
  if (code === 'file-damaged') facts.detail = String(facts.detail).replace(/\.$/, '');
  return sayCode(problemPhrases, code, facts, wording);
}

export class CrawldeckError extends Error {
  readonly code: ProblemCode;
  readonly facts: Facts;

  constructor(code: ProblemCode, facts: Facts = {}) {
    super(describeProblem({ code, facts }, 'cli'));
    this.code = code;
    this.facts = facts;
  }

  static from(problem: Problem): CrawldeckError {
    return new CrawldeckError(problem.code as ProblemCode, problem.facts);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For an error that nothing nearer to its cause has explained. */
function explain(error: unknown): CrawldeckError {
  // Its own message is a page of JSON.
  if (error instanceof z.ZodError) return new CrawldeckError('bad-input', validationFacts(error));
  const system = readSystemError(error);
  if (!system) return new CrawldeckError('unexpected', { detail: messageOf(error) });
  const { code, detail, path } = system;
  if (OUT_OF_SPACE.test(code))
    return path ? new CrawldeckError('disk-full', { folder: path }) : new CrawldeckError('out-of-space');
  return path
    ? new CrawldeckError('file-refused', { file: path, detail })
    : new CrawldeckError('system-refused', { detail });
}

export function toProblem(error: unknown): Problem {
  const known = error instanceof CrawldeckError ? error : explain(error);
  return { code: known.code, facts: known.facts, message: known.message };
}

/** A warning travels as a problem does, and is never thrown. */
export function toWarning(code: WarningCode, facts: Facts): Problem {
  return { code, facts, message: describeProblem({ code, facts }, 'cli') };
}

export function isUsageProblem({ code }: Problem): boolean {
  return Object.hasOwn(usagePhrases, code);
}

/** A command's result or error, in a form that can cross a thread, IPC or HTTP. */
export type Reply<Value = unknown> = { ok: true; value: Value } | { ok: false; problem: Problem };

export async function toReply<Value>(work: () => Value | Promise<Value>): Promise<Reply<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, problem: toProblem(error) };
  }
}

export function fromReply<Value>(reply: Reply<Value>): Value {
  if (!reply.ok) throw CrawldeckError.from(reply.problem);
  return reply.value;
}
