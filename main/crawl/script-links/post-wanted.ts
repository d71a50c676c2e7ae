// A form that a site posts is asked by GET. This tells from the answer whether that was not enough.
import type { Verdict } from '../../model/records.ts';
import { isPost, postOf, postTarget } from '../../url/post.ts';
import type { LinkRule } from './rule.ts';

/** What frameworks answer to the wrong method, or to a form's missing fields or token. */
const REFUSALS = new Set([400, 403, 405, 411, 415, 422]);

/** The parameters of a URL that a posted form would have carried a call's arguments in. Null if no rule posts there. */
export function argumentFields(href: string, rules: LinkRule[]): string[] | null {
  if (rules.length === 0 || isPost(href)) return null;
  const fields = new Set(href.slice(href.indexOf('?') + 1).split('&'));
  const names = rules.flatMap(({ template, parameters }) => {
    const given = parameters.flatMap((parameter) => ('name' in parameter ? `{${parameter.name}}` : []));
    const body = postOf(template ?? '')?.body.split('&') ?? [];
    return body
      .filter((field) => given.some((one) => field.endsWith(`=${one}`)))
      .map((field) => field.split('=', 1)[0]);
  });
  const found = [...fields].filter((field) => names.includes(field.split('=', 1)[0]));
  return found.length > 0 ? found : null;
}

/** `fields` are from `argumentFields`. A list that ignores its query answers with its first page again. */
export function withPostWanted(
  verdict: Verdict,
  href: string,
  status: number | null,
  fields?: string[] | null,
): Verdict {
  const original = verdict.state === 'duplicate' ? verdict.evidence?.of : undefined;
  const isIgnored =
    typeof original === 'string' &&
    fields?.some((field) => !/=[01]?$/.test(field) && !original.split(/[?&]/).includes(field));
  const isRefused =
    verdict.state === 'failed' &&
    status !== null &&
    (fields ? REFUSALS.has(status) : status === 405 && href.includes('?'));
  if (!(isIgnored || isRefused) || isPost(href)) return verdict;
  return { ...verdict, evidence: { ...verdict.evidence, wantsPost: postTarget(href) } };
}
