// A request by POST has an address like any other, so that its body is part of its identity: the URL, then `__post=`
// and the body's type, then the body. A form's fields follow as they are, and any other body as `body=`.

const MARK = /(?:^|[?&])__post=([^&]*)&?/;
const FORM_TYPE = 'application/x-www-form-urlencoded';
/** ASP.NET and JavaServer Faces keep a page's state in such fields. */
const VIEW_STATE = /^(?:__(?:VIEWSTATE\w*|EVENTVALIDATION|PREVIOUSPAGE)|(?:javax|jakarta)\.faces\.ViewState)=/;
const TOKEN = /^[^=]*(?:csrf|xsrf|VerificationToken|authenticity_token)[^=]*=|^_token=/i;

export interface Post {
  url: string;
  type: string;
  body: string;
}

export const isPost = (href: string): boolean => href.includes('__post=') && MARK.test(href);

/** Such a field differs from visit to visit. It is sent, but is no part of the identity. */
export const isVolatileField = (field: string): boolean => VIEW_STATE.test(field) || TOKEN.test(field);

export const isFormPost = ({ type }: Post): boolean => type === FORM_TYPE;

/** A postback means nothing without its state, so it cannot be asked by GET. */
export function isPostback({ body }: Post): boolean {
  return body.split('&').some((field) => VIEW_STATE.test(field) || field.startsWith('__EVENTTARGET='));
}

const withQuery = (url: string, query: string): string => (query ? url + (url.includes('?') ? '&' : '?') + query : url);

/** `state` tells apart postbacks that differ only in their view state. It is not sent. */
export function formPostHref(url: string, body: string, state?: string): string {
  return withQuery(url, `__post=form${state ? `.${state}` : ''}${body && `&${body}`}`);
}

export function postHref({ url, type, body }: Post): string {
  if (type.startsWith(FORM_TYPE)) return formPostHref(url, body.replaceAll('#', '%23'));
  return withQuery(url, `__post=${encodeURIComponent(type)}&body=${encodeURIComponent(body)}`);
}

/** Null for an address that is asked by GET. */
export function postOf(href: string): Post | null {
  const mark = href.includes('__post=') ? MARK.exec(href) : null;
  if (!mark) return null;
  const [url, rest] = [href.slice(0, mark.index), href.slice(mark.index + mark[0].length)];
  if (/^form(?:\.|$)/.test(mark[1] ?? '')) return { url, type: FORM_TYPE, body: rest };
  const fields = new URLSearchParams(href.slice(mark.index + 1));
  return { url, type: (fields.get('__post') ?? '').replace(/[^ -~]/g, ''), body: fields.get('body') ?? '' };
}

/** What a browser's address bar would show. */
export const withoutPost = (href: string): string => postOf(href)?.url ?? href;

/** The address that the `allowPost` setting must cover. */
export const postTarget = (href: string): string => href.split(/[?#]/, 1)[0] ?? href;

/** A form's fields as a query. Its tokens are left out, since they guard only POST. */
export function asGet({ url, body }: Post): string {
  const fields = body.split('&').filter((field) => !isVolatileField(field));
  return withQuery(url, fields.join('&'));
}
