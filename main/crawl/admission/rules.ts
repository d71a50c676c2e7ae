import type { Verdict } from '../../model/records.ts';
import { isPost, postTarget, withoutPost } from '../../url/post.ts';
import { actionOf } from '../rules/action-links.ts';
import type { Judgement } from '../traps/model/boundary.ts';
import type { FeedSampler } from './feeds.ts';
import { isNamed, type Policy, type UrlWithRole } from './policy.ts';

export const MAX_REDIRECTS = 20;

export interface UrlToAdmit extends UrlWithRole {
  /** Of the link or redirect that is being followed. A URL taken from the queue has neither. */
  nofollow?: boolean;
  redirects?: number;
  text?: string;
  /** What it would do, where more than the words of its address tell. */
  action?: string;
  /** Of a URL taken from the queue. */
  referrer?: { key: string } | null;
  /** A page in the browser asks for it, and needs it whatever the scope and the assets setting say. */
  forRendering?: boolean;
}

/** A rule whose source is left out has no objection: a root is queued before its robots.txt is known. */
export interface AdmissionSources {
  policy: Policy;
  robots?(url: UrlWithRole): Verdict | undefined;
  traps?(): Judgement;
  feeds?: FeedSampler;
  /** The caller sees to it that the address which a URL folds into is crawled: see folding.ts. */
  folds?: boolean;
}

/** With the state `queued`, the URL is admitted, `penalty` levels of depth further back in the queue. */
export type Ruling = Verdict & { penalty?: number };

type AdmissionRule = (url: UrlToAdmit, sources: AdmissionSources) => Ruling | undefined;

export function outOfScope({ settings }: Policy): Verdict {
  return { state: 'skipped', reason: 'out-of-scope', evidence: { scope: settings.scope } };
}

const scopeRule: AdmissionRule = (url, { policy }) => {
  if (url.forRendering || policy.requestsAnywhere(url) || policy.isInScope(url)) return undefined;
  return outOfScope(policy);
};

const includeRule: AdmissionRule = (url, { policy }) => {
  if (url.forRendering || policy.requestsAnywhere(url) || policy.isIncluded(url)) return undefined;
  return { state: 'skipped', reason: 'not-included' };
};

const assetsRule: AdmissionRule = (url, { policy }) => {
  if (url.forRendering || url.role !== 'asset' || policy.assetsFor(url) !== 'off') return undefined;
  return { state: 'skipped', reason: 'assets-off' };
};

/** Cycles make URLs grow, so an overlong URL is seldom a real page. */
const urlLengthRule: AdmissionRule = ({ href, role }, { policy }) => {
  const [bytes, maxBytes] = [Buffer.byteLength(withoutPost(href)), policy.settings.maxUrlLength];
  return bytes <= maxBytes || role === 'requested'
    ? undefined
    : { state: 'skipped', reason: 'url-too-long', evidence: { bytes, maxBytes } };
};

/** A link such as "log out" or "delete" would change something on the site. */
const actionRule: AdmissionRule = (url, { policy }) => {
  const action = policy.settings.followActions || isNamed(url.role) ? undefined : actionOf(url);
  if (action === undefined || policy.isAllowed(url)) return undefined;
  return { state: 'skipped', reason: 'action-link', evidence: { action } };
};

/** It goes first: a URL that is skipped for another reason is judged again later, without its label. */
const labelledActionRule: AdmissionRule = (url, { policy }) => {
  const { action } = url;
  if (action === undefined || policy.settings.followActions || isNamed(url.role) || policy.isAllowed(url))
    return undefined;
  return { state: 'skipped', reason: 'action-link', evidence: { action } };
};

const postRule: AdmissionRule = ({ href }, { policy }) => {
  if (!isPost(href) || policy.allowsPost(href)) return undefined;
  return { state: 'skipped', reason: 'post-not-allowed', evidence: { address: postTarget(href) } };
};

/** It holds even where links that act are followed, and knows a link by its label too. */
const logOutRule: AdmissionRule = (url, { policy }) =>
  !isNamed(url.role) && policy.logsOut(url) ? { state: 'skipped', reason: 'log-out-link' } : undefined;

const operatorHoldRule: AdmissionRule = (url, { policy }) => {
  const rule = url.role === 'requested' ? null : policy.heldBy(url);
  if (rule === null) return undefined;
  return { state: 'held', reason: 'held-by-operator', evidence: { rule } };
};

const robotsRule: AdmissionRule = (url, { robots }) => robots?.(url);

const nofollowRule: AdmissionRule = (url, { policy }) =>
  url.nofollow && !policy.isAllowed(url) ? { state: 'skipped', reason: 'nofollow' } : undefined;

const redirectLimitRule: AdmissionRule = (url, { policy }) => {
  const hops = url.redirects ?? 0;
  if (hops <= MAX_REDIRECTS || policy.isAllowed(url)) return undefined;
  return { state: 'held', reason: 'too-many-redirects', evidence: { hops } };
};

/** A redirect is followed as it is, since a site that insists on its token would send us back to it. */
const ignoredParameterRule: AdmissionRule = (url, { policy, folds }) => {
  const folded = folds && !url.redirects && (url.role === 'page' || url.role === 'listed') && policy.ignored.fold(url);
  if (!folded || policy.isOutside(url)) return undefined;
  const { name, rule, address } = folded;
  return { state: 'skipped', reason: 'ignored-parameter', evidence: { name, rule, of: address.href } };
};

const feedRule: AdmissionRule = (url, { policy, feeds }) => {
  if (url.role !== 'feed' || policy.isAllowed(url)) return undefined;
  return feeds?.objection(url.key, policy.coversSite(url.key) ? undefined : url.referrer?.key);
};

const trapRule: AdmissionRule = (url, { policy, traps }) => {
  if (!traps || policy.exempts(url)) return undefined;
  const judgement = traps();
  if (!judgement.hold) return { state: 'queued', penalty: judgement.penalty };
  const { reason, evidence, group, detection } = judgement;
  return { state: 'held', reason, evidence, group, detection };
};

/**
 * May this URL be fetched? The first rule with an opinion decides, on discovery and again before the request.
 * The blacklist is not in the list: a blocked URL keeps its verdict underneath, so that undo can restore it.
 */
const rules: AdmissionRule[] = [
  labelledActionRule,
  scopeRule,
  includeRule,
  assetsRule,
  urlLengthRule,
  actionRule,
  logOutRule,
  postRule,
  operatorHoldRule,
  robotsRule,
  nofollowRule,
  redirectLimitRule,
  ignoredParameterRule,
  feedRule,
  trapRule,
];

export function firstRuling(url: UrlToAdmit, sources: AdmissionSources): Ruling | undefined {
  for (const rule of rules) {
    const ruling = rule(url, sources);
    if (ruling) return ruling;
  }
  return undefined;
}
