import type { Scope } from '../../../shared/settings.ts';
import type { Role, Verdict } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { actionOf } from '../rules/action-links.ts';
import type { RuleSet } from '../rules/rule-set.ts';
import type { CrawlScope } from './scope.ts';

export interface Subject extends Address {
  role: Role;
}

/** Returns its objection, if it has one. */
export type AdmissionRule = (subject: Subject) => Verdict | undefined;

/** A sitemap seldom lies in the folder that is crawled, so for it the host is enough. */
export function scopeRule(territory: CrawlScope, scope: Scope): AdmissionRule {
  return ({ key, role }) => {
    if (role === 'root' || territory.covers(key, role === 'sitemap' && scope === 'path' ? 'host' : scope))
      return undefined;
    return { state: 'skipped', reason: 'out-of-scope', evidence: { scope } };
  };
}

export function includeRule(include: RuleSet): AdmissionRule {
  return (subject) => {
    if (include.size === 0 || subject.role === 'root' || subject.role === 'sitemap') return undefined;
    return include.firstMatch(subject) === undefined ? { state: 'skipped', reason: 'not-included' } : undefined;
  };
}

/** Cycles make URLs grow, so an overlong URL is seldom a real page. */
export function urlLengthRule(maxBytes: number): AdmissionRule {
  return ({ href }) => {
    const bytes = Buffer.byteLength(href);
    return bytes <= maxBytes ? undefined : { state: 'skipped', reason: 'url-too-long', evidence: { bytes, maxBytes } };
  };
}

export function actionRule(allowed: RuleSet): AdmissionRule {
  return (subject) => {
    const action = subject.role === 'root' ? undefined : actionOf(subject);
    if (action === undefined || allowed.firstMatch(subject) !== undefined) return undefined;
    return { state: 'skipped', reason: 'action-link', evidence: { action } };
  };
}

export function operatorHoldRule(held: RuleSet, allowed: RuleSet): AdmissionRule {
  return (subject) => {
    const rule = held.firstMatch(subject);
    if (rule === undefined || allowed.firstMatch(subject) !== undefined) return undefined;
    return { state: 'held', reason: 'held-by-operator', evidence: { rule } };
  };
}
