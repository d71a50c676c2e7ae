import { formatHostDelays, parseHostDelays } from '../../crawl/politeness/host-delays.ts';
import { normalizeIgnoreRule } from '../../crawl/rules/ignored-parameters.ts';
import { resolveTypedPath } from '../../util/home-path.ts';
import { mergeAccess } from './merge-access.ts';
import type { z } from 'zod';
import { CrawldeckError } from '../../../shared/problem.ts';
import type { SavedRule } from '../../../shared/rules.ts';
import { CrawlSettings, type Access, type AccessChange, type SettingsChange } from '../../../shared/settings.ts';
import { validationFacts } from '../../../shared/validation.ts';
import { checkNetworkSettings } from '../../crawl/fetch/network-settings.ts';
import { normalizeLinkRule } from '../../crawl/rules/link-rule.ts';
import { normalizeRule } from '../../crawl/rules/rule.ts';
import { checkSelector } from '../../page/html/check-selector.ts';
import { parseHostname } from '../../url/hostname.ts';
import { parseTypedRoot } from '../../url/typed-url.ts';

/** Parses the input, or throws `bad-input` naming the first field that is wrong. */
export function checked<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(input);
  if (!error) return data;
  throw new CrawldeckError('bad-input', validationFacts(error));
}

/** The URLs as they will be requested, each once. */
export function checkRoots(texts: string[]): string[] {
  return [...new Map(texts.map(parseTypedRoot).map(({ key, href }) => [key, href])).values()];
}

/** The rules in their saved spelling, each once. */
export function checkRules(rules: SavedRule[]): SavedRule[] {
  const unique = new Map<string, SavedRule>();
  for (const saved of rules) {
    const rule = normalizeRule(saved.rule);
    unique.set(rule, { ...unique.get(rule), ...saved, rule, note: saved.note || (unique.get(rule)?.note ?? '') });
  }
  return [...unique.values()];
}

function definedFields<Fields extends object>(fields: Fields | undefined): Partial<Fields> {
  return Object.fromEntries(Object.entries(fields ?? {}).filter(([, value]) => value !== undefined)) as Partial<Fields>;
}

interface Setup {
  settings: CrawlSettings;
  access: Access;
}

/** Applies a change to the saved settings and credentials. Throws if the result is unusable, before it is saved. */
export function mergeSetup(saved: Setup, change: { settings?: SettingsChange; access?: AccessChange }): Setup {
  const traps = { ...saved.settings.traps, ...definedFields(change.settings?.traps) };
  const settings = checked(CrawlSettings, { ...saved.settings, ...definedFields(change.settings), traps });
  settings.include = settings.include.map(normalizeRule);
  settings.ignoreRobots = settings.ignoreRobots.map(parseHostname);
  settings.allowClicks = [...new Set(settings.allowClicks.map(parseHostname))];
  settings.allowPost = [...new Set(settings.allowPost.map(normalizeRule))];
  settings.linkRule = [...new Set(settings.linkRule.map(normalizeLinkRule))];
  settings.hostDelay = formatHostDelays(parseHostDelays(settings.hostDelay));
  settings.ignoreParam = [...new Set(settings.ignoreParam.map(normalizeIgnoreRule))];
  settings.caFile &&= resolveTypedPath(settings.caFile);
  if (settings.contentSelector !== null) checkSelector(settings.contentSelector);
  const access = mergeAccess(saved.access, change.access);
  checkNetworkSettings(settings, access);
  return { settings, access };
}
