// Turns what the validator found into facts, so that its own text is never shown.
import type { z } from 'zod';
import { say, sayCode, type Facts, type Phrase, type Wording } from './codes/phrases.ts';

const requirements = {
  'at-least': { en: 'it must be at least {{limit}}', ko: '{{limit}} 이상이어야 합니다' },
  'more-than': { en: 'it must be more than {{limit}}', ko: '{{limit}}보다 커야 합니다' },
  'at-most': { en: 'it must be at most {{limit}}', ko: '{{limit}} 이하여야 합니다' },
  filled: { en: 'it must not be empty', ko: '비워 둘 수 없습니다' },
  shorter: { en: 'it must have at most {{limit|character|characters}}', ko: '{{limit}}자 이하여야 합니다' },
  'one-of': { en: 'it must be one of {{choices}}', ko: '{{choices}} 중 하나여야 합니다' },
  known: { en: 'there is no such name', ko: '알 수 없는 이름입니다' },
  int: { en: 'it must be a whole number', ko: '정수여야 합니다' },
  number: { en: 'it must be a number', ko: '숫자여야 합니다' },
  string: { en: 'it must be given as text', ko: '텍스트로 입력해야 합니다' },
  boolean: { en: 'it must be true or false', ko: 'true나 false여야 합니다' },
  array: { en: 'it must be a list', ko: '목록이어야 합니다' },
  'well-formed': { en: 'it has the wrong form', ko: '형식이 맞지 않습니다' },
} satisfies Record<string, Phrase>;

type Requirement = Facts & { must: keyof typeof requirements };

function requirementOf(issue: z.core.$ZodIssue): Requirement {
  switch (issue.code) {
    case 'too_small':
      if (issue.origin === 'string' || issue.origin === 'array') return { must: 'filled' };
      return { must: issue.inclusive ? 'at-least' : 'more-than', limit: Number(issue.minimum) };
    case 'too_big':
      return { must: issue.origin === 'string' ? 'shorter' : 'at-most', limit: Number(issue.maximum) };
    case 'invalid_value':
      return { must: 'one-of', choices: issue.values.join(', ') };
    case 'unrecognized_keys':
      return { must: 'known' };
    case 'invalid_type':
      return {
        must:
          (['int', 'number', 'string', 'boolean', 'array'] as const).find((type) => type === issue.expected) ??
          'well-formed',
      };
    default:
      return { must: 'well-formed' };
  }
}

/** The first thing that is wrong: its `field`, what that `must` be, and the same in English as `detail`. */
export function validationFacts({ issues: [issue] }: z.ZodError): Facts & { field: string; detail: string } {
  if (!issue) return { field: 'The input', detail: requirements['well-formed'].en };
  const path = [...issue.path, ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])];
  const field = path.filter((part) => typeof part === 'string').join('.') || 'The input';
  // A schema may bring words of its own, such as "give an e-mail address". The validator's begin with "Invalid".
  const hasOwnWords = (issue.code === 'custom' || issue.code === 'invalid_format') && !/^Invalid\b/.test(issue.message);
  if (hasOwnWords) return { field, detail: issue.message };
  const requirement = requirementOf(issue);
  return { field, ...requirement, detail: say(requirements[requirement.must], requirement, 'en') };
}

export function describeRequirement(must: string, facts: Facts, wording: Wording): string {
  return sayCode(requirements, must, facts, wording);
}
