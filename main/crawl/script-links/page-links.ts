import { hash } from 'node:crypto';
import type { PageLink } from '../../model/link.ts';
import type { Call } from '../../page/page.ts';
import { actionOfRequest } from '../../page/script/acting.ts';
import { toAddress } from '../../url/canonical.ts';
import { asGet, formPostHref, isFormPost, isPostback, postOf, postTarget, type Post } from '../../url/post.ts';
import { withRouteOf } from '../../url/routes.ts';
import type { Policy } from '../admission/policy.ts';
import { coversCall, coversPage, type LinkRule } from '../rules/link-rule.ts';
import { withoutCarriedFields } from './carried-fields.ts';
import { absolute, fill, type PageContext } from './template.ts';

/** A view state may be of any size, and is stored with each postback. */
const MAX_POST_CHARS = 512 * 1024;

type Label = Pick<PageLink, 'text' | 'nofollow' | 'chrome' | 'action'>;

/** The links that one page's scripts lead to, whether a rule or the browser told. */
export class PageLinks {
  readonly links: PageLink[] = [];
  /** An address that could not be asked, since it wants POST. */
  wantsPost: string | undefined;
  private readonly written: LinkRule[];

  /** `gist` is a digest of the page's text. */
  constructor(
    private readonly policy: Policy,
    readonly page: PageContext,
    private readonly gist: string,
    public learnt: LinkRule[],
  ) {
    this.written = policy.linkRules.filter((rule) => coversPage(rule, page.url));
  }

  /** False if no rule says where the call leads. */
  addByRule(call: Call, label: Label): boolean {
    const learnt = this.learnt.filter(({ parameters }) => parameters.length === call.args.length);
    for (const rule of [...this.written, ...learnt]) {
      if (!coversCall(rule, call)) continue;
      const href = fill(rule, call.args, this.page);
      if (href !== null) this.add(href, label, this.written.includes(rule));
      if (href !== null || rule.template === null) return true;
    }
    return false;
  }

  /** A form that is posted is asked by GET, unless the operator has allowed POST or nothing else could work. */
  add(written: string, { text, nofollow, chrome, action: known }: Label, isVerbatim = false): void {
    const whole = absolute(written, this.page);
    if (whole === null) return;
    const href = isVerbatim ? whole : withoutCarriedFields(whole, this.page);
    const post = postOf(href);
    const isAllowed = post !== null && this.policy.allowsPost(href);
    const isPosted = post !== null && (isAllowed || isPostback(post) || !isFormPost(post));
    const asked = !post ? href : isPosted ? this.identified(href, post, text, chrome) : asGet(post);
    const address = toAddress(asked);
    if (!address || asked.length > MAX_POST_CHARS) return;
    const action = known ?? actionOfRequest(href);
    if (isPosted && !isAllowed && !action) this.wantsPost ??= postTarget(href);
    const ignoresNofollow = this.policy.ignoresRobots(this.page.url.href);
    const link = { ...withRouteOf(asked, address), text, nofollow: nofollow && !ignoresNofollow, chrome };
    this.links.push({ ...link, ...(action && { action }), ...(isPosted && { posted: true }) });
  }

  /**
   * What a postback such as "Next" or "Select$0" does depends on the view state, which is no part of the identity.
   * The page's text stands in for that. A page's number or a menu's item means the same wherever it is pressed.
   */
  private identified(href: string, post: Post, label: string, chrome: boolean): string {
    if (!isPostback(post) || /(?:^|&)__EVENTARGUMENT=Page%24\d/.test(post.body)) return href;
    const state = chrome || /^\d+$/.test(label) ? label : this.gist;
    return formPostHref(post.url, post.body, hash('sha1', state, 'hex').slice(0, 10));
  }
}

/** The page's links with those of its scripts, one for each target. */
export function mergeLinks(own: PageLink[], found: PageLink[], pageKey: string): PageLink[] {
  const byKey = new Map(own.map((link) => [link.key, link]));
  for (const link of found) {
    const known = byKey.get(link.key);
    if (link.key === pageKey) continue;
    if (!known) byKey.set(link.key, link);
    else {
      const [nofollow, chrome] = [known.nofollow && link.nofollow, known.chrome && link.chrome];
      byKey.set(link.key, { ...link, ...known, text: known.text || link.text, nofollow, chrome });
    }
  }
  return [...byKey.values()];
}
