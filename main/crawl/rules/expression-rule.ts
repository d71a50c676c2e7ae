import { RE2JS } from 're2js';
import { CrawldeckError, messageOf } from '../../../shared/problem.ts';
import { literalsOf } from './expression-literals.ts';
import { expandedSize } from './expression-size.ts';
import type { Matcher } from './matcher.ts';

const MAX_EXPRESSION_CHARS = 4096;
/** Matching costs at most this many steps for each character of a URL. */
const MAX_EXPRESSION_STEPS = 10_000;

/** Refuses by an estimate, since compiling a huge expression takes seconds and hundreds of megabytes. */
export function refuseOversized(text: string): void {
  const source = /^\s*re:\s*(.*)$/is.exec(text)?.[1] ?? '';
  if (source.length <= MAX_EXPRESSION_CHARS && expandedSize(source) > 5 * MAX_EXPRESSION_STEPS)
    throw new CrawldeckError('bad-expression', { text: `re:${source}`.slice(0, 200), detail: 'it repeats too much' });
}

/** RE2 has no backtracking, so no expression can hang the engine. It may match anywhere in the URL. */
export function expressionRule(source: string): Matcher {
  const text = `re:${source}`;
  const refuse = (detail: string): never => {
    throw new CrawldeckError('bad-expression', { text: text.slice(0, 200), detail });
  };
  if (source === '') refuse('it is empty');
  if (source.length > MAX_EXPRESSION_CHARS) refuse(`it is longer than ${MAX_EXPRESSION_CHARS} characters`);
  let expression: RE2JS;
  try {
    expression = RE2JS.compile(source);
  } catch (error) {
    const needsBacktracking = /\(\?<?[=!]|\\[1-9]/.test(source);
    const detail = messageOf(error).replace(/^error parsing regexp: /, '');
    return refuse(needsBacktracking ? 'look-around and back-references are not supported' : detail.slice(0, 200));
  }
  if (expression.programSize() > MAX_EXPRESSION_STEPS) refuse('it repeats too much');
  return {
    text,
    literals: literalsOf(source),
    test: ({ spellings }) => spellings.some(({ url }) => expression.test(url)),
  };
}
