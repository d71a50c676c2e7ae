import { formPostHref, isPost, postOf, postTarget } from '../../url/post.ts';
import type { LinkRule } from '../rules/link-rule.ts';

/** A form that the site posts, and that was asked by GET. */
export interface PostedForm {
  /** The same request by POST. */
  href: string;
  /** Those that carry a call's arguments, such as `pageIndex=2`. */
  fields: string[];
}

export const nameOf = (field: string): string => field.split('=', 1)[0] ?? '';
export const fieldsOf = (href: string): string[] => href.split('?')[1]?.split('&') ?? [];

/** The request by POST, where the first `inAction` fields of the query belong to the form's action. */
export function asPost(href: string, inAction: number): string {
  const fields = fieldsOf(href);
  const query = inAction > 0 ? `?${fields.slice(0, inAction).join('&')}` : '';
  return formPostHref(postTarget(href) + query, fields.slice(inAction).join('&'));
}

/** `rules` are those that post to the URL's path. */
export function postedFormOf(href: string, rules: LinkRule[]): PostedForm | undefined {
  for (const { template, parameters } of isPost(href) ? [] : rules) {
    const { url = '', body = '' } = postOf(template ?? '') ?? {};
    const given = parameters.flatMap((parameter) => ('name' in parameter ? `={${parameter.name}}` : []));
    const names = body.split('&').flatMap((field) => (given.some((one) => field.endsWith(one)) ? nameOf(field) : []));
    const fields = fieldsOf(href).filter((field) => names.includes(nameOf(field)));
    if (fields.length > 0) return { href: asPost(href, fieldsOf(url.replaceAll('{?', '{')).length), fields };
  }
  return undefined;
}
