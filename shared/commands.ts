import { Action, ActionSummary } from './actions.ts';
import { ChangeDetail, ChangeEntry, ChangeFilter, PageDiff, PageVersion, PartRule, SiteVisit } from './changes.ts';
import { Costs } from './costs.ts';
import { FileChunk, FileInfo } from './files.ts';
import { MissedKind, MissedReport } from './missed.ts';
import { Remedy, RemedyKind } from './remedies.ts';
import { SavedQuery, SavedSearch } from './saved-searches.ts';
import { ScheduleFields, WeeklyTime } from './schedule.ts';
import { SignIn, SignInSummary } from './sign-in.ts';
import { z } from 'zod';
import { Joining, WorkerRow } from './cluster.ts';
import { Language } from './codes/phrases.ts';
import { ExportChunk, ExportOptions } from './exports.ts';
import { LinkRules } from './link-rules.ts';
import { ListSource, ParsedList } from './lists.ts';
import { Problem } from './problem.ts';
import {
  Diagnostics,
  History,
  HostOrder,
  HostRow,
  LogEntry,
  LogKind,
  PatternRow,
  RobotsAnswer,
  RobotsView,
  Status,
} from './progress.ts';
import { FindingKind, Report } from './report.ts';
import { RuleEffect, RulePreview, RuleReach, RuleRow, SavedRule, TrapRow } from './rules.ts';
import { CachedCopy, SearchAnswer, SearchRequest } from './search.ts';
import { AccessChange, CrawlSettings, Preferences, SettingsChange } from './settings.ts';
import { Connections, UrlRow, UrlState, Why } from './urls.ts';

export const CrawlSummary = z.object({
  /** What every other command takes as `crawl`: the folder's full path, or a `postgres://` URL without its password. */
  id: z.string(),
  name: z.string(),
  /** Only the first few roots. */
  roots: z.array(z.string()),
  createdAt: z.number(),
  demo: z.boolean(),
  recrawlEveryHours: z.number().nullable(),
  ...ScheduleFields.shape,
  /** Null without a schedule, and for a crawl that the operator has stopped. */
  nextRecrawlAt: z.number().nullable(),
  /** Null if the folder cannot be opened; `problem` then says why. */
  status: Status.nullable(),
  problem: Problem.nullable(),
});
export type CrawlSummary = z.infer<typeof CrawlSummary>;

export const CrawlSetup = z.object({
  roots: z.array(z.string()),
  settings: CrawlSettings,
  /** Which credentials there are, never their values. */
  access: z.object({
    sites: z.array(
      z.object({ origin: z.string(), user: z.string().nullable(), headers: z.array(z.string()), cookie: z.boolean() }),
    ),
    proxy: z.string().nullable(),
    /** Set if a user name and password are saved for the proxy. */
    proxyLogin: z.boolean().optional(),
    signIns: z.array(SignInSummary).optional(),
  }),
});
export type CrawlSetup = z.infer<typeof CrawlSetup>;

const Nothing = z.object({});
const Crawl = z.object({ crawl: z.string() });
const CrawlRule = Crawl.extend({ rule: z.string() });
const CrawlQuery = Crawl.extend({ query: SavedQuery });
const SavedSearches = z.array(SavedSearch);
const CrawlUrl = Crawl.extend({ url: z.string() });
const CrawlRemedy = CrawlUrl.extend({ kind: RemedyKind.default('fetch-page') });
const Changes = { settings: SettingsChange.optional(), access: AccessChange.optional() };
const limit = z.int().min(1).max(5000).default(200);
const offset = z.int().min(0).default(0);
const urls = z.array(z.string()).default([]);
const reach = RuleReach.default('crawl');
/** A time limit for a scan. When it is reached, the result has what was found so far and `complete: false`. */
const withinMs = z.number().min(0).optional();
const complete = z.literal(false).optional();
/** A `delay` of null is the crawl's usual one. */
const HostPaces = z.array(z.object({ host: z.string(), delay: CrawlSettings.shape.delay.unwrap() }));
const UrlCount = z.object({ urls: z.number() });
/** In the output of every command that `undo` can reverse. */
const Undoable = { action: Action };
const UndoableEffect = RuleEffect.extend(Undoable);

const Warnings = z.object({ warnings: z.array(Problem) });
/** Present if a rule that was given may not do what was meant, as when it blocks a root. */
const warnings = Warnings.shape.warnings.optional();

/** Everything that a front end can ask of the service. IPC, HTTP and the renderer's client follow from this table. */
export const commands = {
  getPreferences: { input: Nothing, output: Preferences },
  setPreferences: { input: Preferences.partial(), output: Preferences },

  /** Newest first. */
  listCrawls: { input: Nothing, output: z.array(CrawlSummary) },
  readRoots: { input: ListSource, output: ParsedList },
  /** Creates the crawl and starts it. With no `folder` it goes into the library. */
  createCrawl: {
    input: z.object({
      roots: z.array(z.string()),
      name: z.string().trim().min(1).optional(),
      folder: z.string().optional(),
      /** Whether the library lists a crawl that has a `folder` of its own. */
      remember: z.boolean().default(true),
      blacklist: z.array(SavedRule).default([]),
      ...Changes,
    }),
    output: CrawlSummary.extend({ warnings }),
  },
  startDemo: {
    input: z.object({ folder: z.string().optional(), settings: SettingsChange.optional() }),
    output: CrawlSummary,
  },
  /** Adds an existing crawl to the list, permanently with `remember`. A database password is never saved. */
  openCrawl: { input: z.object({ folder: z.string(), remember: z.boolean().default(true) }), output: CrawlSummary },
  runAgain: { input: Crawl, output: CrawlSummary },
  renameCrawl: { input: Crawl.extend({ name: z.string().trim().min(1) }), output: CrawlSummary },
  /** Replaces the schedule: with `everyHours` after the end of each run, with `at` on those days, with neither none. */
  scheduleRecrawl: {
    input: Crawl.extend({
      everyHours: z.number().positive().nullable().optional(),
      at: WeeklyTime.nullable().optional(),
      quick: z.boolean().default(false),
      background: z.boolean().default(false),
    }),
    output: CrawlSummary,
  },
  /** Deletes the crawl's files permanently. */
  deleteCrawl: { input: Crawl, output: Nothing },
  /** Takes the crawl off the list, and keeps its data. */
  forgetCrawl: { input: Crawl, output: Nothing },

  /** Makes this process a worker of a crawl in PostgreSQL. */
  joinCrawl: { input: Crawl.extend(Joining.shape), output: Status },
  /** Ends this process's work on a crawl. Unlike `stop`, it lets the other workers continue. */
  leaveCrawl: { input: Crawl, output: Status },
  /** Oldest first. A crawl in a folder has none. */
  listWorkers: { input: Crawl, output: z.array(WorkerRow) },

  status: { input: Crawl, output: Status },
  pause: { input: Crawl, output: Status },
  stop: { input: Crawl, output: Status },
  resume: {
    input: Crawl.extend({ ...Changes, blacklist: z.array(SavedRule).default([]) }),
    output: Status.extend({ warnings }),
  },
  /** `quick` looks only where new pages appear. */
  recrawl: {
    input: Crawl.extend({ ...Changes, blacklist: z.array(SavedRule).default([]), quick: z.boolean().default(false) }),
    output: Status.extend({ warnings }),
  },
  /** Queues failed URLs again and unparks hosts. It does not start a crawl that is not running. */
  retry: { input: Crawl.extend({ rule: z.string().optional() }), output: UrlCount.extend(Undoable) },
  /** Where the crawl reaches a site without the credentials that were given for it, as after a redirect to HTTPS. */
  checkCredentials: { input: Crawl, output: Warnings },
  /** The sign-ins that a browser's exported cookies hold for the sites of `urls`, and of the roots of `crawl`. */
  readCookies: {
    input: z.object({ base64: z.string(), name: z.string().default('the file'), urls, crawl: z.string().optional() }),
    output: Warnings.extend({ signIns: z.array(SignIn) }),
  },
  /** Takes over the sessions, and queues what their sites had turned away. A finished crawl is `started` again. */
  signIn: { input: Crawl.extend({ signIns: z.array(SignIn) }), output: z.object({ started: z.boolean() }) },
  getSetup: { input: Crawl, output: CrawlSetup },
  /** Undo reverses the roots and settings. It leaves the credentials, of which no copy is kept. */
  changeSetup: {
    input: Crawl.extend({ ...Changes, addRoots: urls, removeRoots: urls }),
    output: CrawlSetup.extend(Undoable),
  },
  /** Sets the gap between requests for these hosts, and keeps that of others. `before` has their earlier gaps. */
  setPace: { input: Crawl.extend({ paces: HostPaces }), output: z.object({ before: HostPaces, ...Undoable }) },

  listRules: {
    input: Crawl,
    output: z.object({
      blacklist: z.array(RuleRow),
      allowed: z.array(SavedRule),
      held: z.array(SavedRule),
      ignored: z.array(SavedRule),
    }),
  },
  listLinkRules: { input: Crawl, output: LinkRules },
  /** Removes a written or learnt rule, adds a written one, or both. `rule` is the added one as it was saved. */
  editLinkRule: {
    input: Crawl.extend({ add: z.string().min(1).optional(), remove: z.string().min(1).optional() }),
    output: z.object({ rule: z.string().nullable(), ...Undoable }),
  },
  previewBlock: { input: CrawlRule.extend({ withinMs }), output: RulePreview },
  block: { input: CrawlRule.extend({ note: z.string().default(''), reach }), output: UndoableEffect },
  /** With no `reach`, the rule is removed from whichever list has it. */
  unblock: { input: CrawlRule.extend({ reach: RuleReach.optional() }), output: UndoableEffect },
  editNote: { input: CrawlRule.extend({ note: z.string(), reach: RuleReach.optional() }), output: z.object(Undoable) },
  readRules: { input: ListSource, output: ParsedList },
  /** The warnings that blocking these rules would give, in a crawl from `roots`, or else in `crawl`. */
  checkRules: {
    input: z.object({
      rules: z.array(z.string()),
      crawl: z.string().optional(),
      roots: z.array(z.string()).optional(),
    }),
    output: Warnings,
  },
  importRules: {
    input: Crawl.extend({ rules: z.array(SavedRule), reach }),
    output: z.object({ added: z.number(), warnings, ...Undoable }),
  },
  /** Rules that are not on the list are ignored. */
  removeRules: {
    input: Crawl.extend({ rules: z.array(z.string()), reach }),
    output: z.object({ removed: z.number(), ...Undoable }),
  },
  exportRules: { input: Crawl, output: z.object({ text: z.string() }) },
  /** Built-in lists for importRules: wiki, forum, shop, share-and-login. */
  listPresets: { input: Nothing, output: z.array(z.object({ name: z.string(), rules: z.array(SavedRule) })) },
  allow: { input: CrawlRule, output: UndoableEffect },
  unallow: { input: CrawlRule, output: UndoableEffect },
  hold: { input: CrawlRule, output: UndoableEffect },
  unhold: { input: CrawlRule, output: UndoableEffect },
  moveToFront: { input: CrawlRule, output: UndoableEffect },
  /** `rule` is an entry of the `ignoreParam` setting. The effect counts the URLs that were folded, or came back. */
  ignoreParameter: { input: CrawlRule, output: UndoableEffect },
  unignoreParameter: { input: CrawlRule, output: UndoableEffect },
  /** Destroys all that is stored of the matching URLs, and blocks them so that they are not fetched again. */
  erase: { input: CrawlRule, output: UrlCount.extend({ roots: z.array(z.string()) }) },
  /** The actions that can be undone, newest first. */
  listActions: { input: Crawl, output: z.array(ActionSummary) },
  /** Reverses what one action changed: the one with this id, or else the latest. `urls` changed their state. */
  undo: {
    input: Crawl.extend({ action: z.int().optional() }),
    output: UrlCount.extend({ undone: Action, complete: z.boolean() }),
  },
  /** Makes a running crawl read its rule files again. */
  reloadRules: { input: Crawl, output: Nothing },

  why: { input: CrawlUrl, output: Why },
  inspect: {
    input: CrawlUrl,
    output: Connections.extend({
      why: Why,
      remedies: z.array(Remedy),
      file: FileInfo.nullable(),
      /** A safe name for its stored body. Null if none is stored. */
      saveAs: z.string().nullable(),
    }),
  },
  /** The known URLs that a remedy would queue or unblock. `kind` is one that inspect offers, or `fetch-page`. */
  previewRemedy: { input: CrawlRemedy, output: RuleEffect },
  /** Carries out a remedy. A finished crawl is `started` again to fetch what it queued; a stopped or paused one is not. */
  applyRemedy: { input: CrawlRemedy, output: z.object({ ...Undoable, started: z.boolean() }) },
  /** In order of discovery. Pass `next` as `after` for the following page. */
  listUrls: {
    input: Crawl.extend({
      state: UrlState.optional(),
      host: z.string().optional(),
      pattern: z.string().optional(),
      /** Any part of the address, in any case. */
      containing: z.string().optional(),
      after: offset,
      limit,
      withinMs,
    }),
    output: z.object({ rows: z.array(UrlRow), next: z.number().nullable(), complete }),
  },
  /** The latest decisions, newest first: what the feed shows before any event arrives. */
  recentUrls: { input: Crawl.extend({ limit }), output: z.array(UrlRow) },
  /** Hosts with something queued or fetched, busiest first. An `order` goes from A to Z, or from the largest down. */
  listHosts: {
    input: Crawl.extend({
      filter: z.string().default(''),
      order: HostOrder.optional(),
      reverse: z.boolean().default(false),
      offset,
      limit,
    }),
    output: z.object({ rows: z.array(HostRow), total: z.number() }),
  },
  hostRobots: { input: Crawl.extend({ host: z.string() }), output: z.array(RobotsView) },
  testRobots: {
    input: z.object({
      base64: z.string(),
      url: z.string(),
      agent: z.string().optional(),
      strict: z.boolean().default(false),
    }),
    output: RobotsAnswer,
  },
  /** `waiting`: most queued and held first. `size`: most URLs first. */
  listPatterns: {
    input: Crawl.extend({
      host: z.string().optional(),
      order: z.enum(['waiting', 'size']).default('waiting'),
      offset,
      limit,
    }),
    output: z.object({ rows: z.array(PatternRow), total: z.number() }),
  },
  /** Where the requests of the last minute went. */
  listCosts: { input: Crawl.extend({ limit: limit.unwrap().default(20) }), output: Costs },
  /** What probably kept pages away, and whether the crawl got in at all. */
  listMissed: { input: Crawl, output: MissedReport },
  /** Carries out the `mend` of that kind, other than a sign-in. A finished crawl is `started` again. */
  mendMissed: { input: Crawl.extend({ kind: MissedKind }), output: z.object({ ...Undoable, started: z.boolean() }) },
  listTraps: { input: Crawl, output: z.array(TrapRow) },
  history: { input: Crawl, output: History },
  /** Newest first. Pass `next` as `before` for the following page. */
  listLog: {
    input: Crawl.extend({
      kind: LogKind.optional(),
      /** Any part of an entry's sentence or URL, in any case. */
      filter: z.string().default(''),
      /** The language of the sentences. With none, the filter is looked for in both, and in the codes and facts too. */
      language: Language.optional(),
      before: z.int().optional(),
      limit,
      withinMs,
    }),
    output: z.object({ rows: z.array(LogEntry), next: z.number().nullable(), complete }),
  },
  diagnostics: { input: Crawl, output: Diagnostics },
  /** One piece of an export. Ask again with `cursor` set to `next` until that is null. */
  exportChunk: {
    input: Crawl.extend({ ...ExportOptions.shape, cursor: z.number().optional() }),
    output: ExportChunk,
  },
  /** One piece of a stored body, as the server sent it. Ask again with the `fetch` and `next` that it gives. */
  fileChunk: { input: CrawlUrl.extend({ fetch: z.int().optional(), cursor: offset }), output: FileChunk },
  /** Every section's total, and `limit` findings of each from `offset` on; with `kind`, of that section alone. */
  report: {
    input: Crawl.extend({
      kind: FindingKind.optional(),
      offset,
      limit: z.int().min(0).default(200),
      relatedLimit: limit,
    }),
    output: Report,
  },

  /** The recrawls, newest first. */
  listVisits: { input: Crawl, output: z.array(SiteVisit) },
  /** The latest visit first, and in each the new pages, then the changed, then the gone. */
  listChanges: {
    input: Crawl.extend({ ...ChangeFilter.shape, offset, limit }),
    output: z.object({ changes: z.array(ChangeEntry), total: z.number() }),
  },
  /** Null for an entry whose page has been blocked or erased. */
  showChange: { input: Crawl.extend({ id: z.int32() }), output: ChangeDetail.nullable() },
  /** Marks the entries with these `ids`, or else all that the filter lets through. */
  markChangesRead: {
    input: Crawl.extend({ ...ChangeFilter.shape, ids: z.array(z.int32()).optional(), read: z.boolean().default(true) }),
    output: z.object({ changes: z.number() }),
  },
  /** Newest first. */
  listVersions: { input: CrawlUrl, output: z.array(PageVersion) },
  /** Takes the `fetch` of two versions. By default `after` is the latest, and `before` the one before it. */
  compareVersions: {
    input: CrawlUrl.extend({ before: z.int().optional(), after: z.int().optional() }),
    output: PageDiff,
  },
  /** Each adds to the setting of its name, and all visits are judged again. */
  ignorePart: { input: Crawl.extend({ rule: PartRule }), output: z.object(Undoable) },
  watchPart: { input: Crawl.extend({ rule: PartRule }), output: z.object(Undoable) },

  /** With no `crawl`, every crawl of the library. */
  search: { input: SearchRequest.extend({ crawl: z.string().optional() }), output: SearchAnswer },
  listSavedSearches: { input: Crawl, output: SavedSearches },
  /** The pages that match now are no news. */
  saveSearch: { input: CrawlQuery, output: SavedSearches },
  removeSavedSearch: { input: CrawlQuery, output: SavedSearches },
  markSearchRead: { input: CrawlQuery, output: SavedSearches },
  /** Runs the saved searches, and returns those with matches that are new since the last check. */
  checkSavedSearches: { input: Crawl, output: SavedSearches },
  /** The latest version, or the one with the id `fetch`, which inspect lists. */
  cachedCopy: {
    input: CrawlUrl.extend({ query: z.string().default(''), fetch: z.number().optional() }),
    output: CachedCopy,
  },
  /** `honest: true` marks the page as not spam, whatever the signals say. `false` removes the mark. */
  overruleSpam: { input: CrawlUrl.extend({ honest: z.boolean() }), output: Nothing },
} as const;

export type CommandName = keyof typeof commands;
export type Input<Name extends CommandName> = z.input<(typeof commands)[Name]['input']>;
export type CheckedInput<Name extends CommandName> = z.output<(typeof commands)[Name]['input']>;
export type Output<Name extends CommandName> = z.output<(typeof commands)[Name]['output']>;

export type Service = { [Name in CommandName]: (input: Input<Name>) => Promise<Output<Name>> };

/** Runs a command by name. It validates both arguments, so a front end may pass on whatever it received. */
export type Dispatch = (name: string, input: unknown) => Promise<unknown>;

export function isCommandName(name: string): name is CommandName {
  return Object.hasOwn(commands, name);
}

/** Wraps a transport, such as IPC or HTTP, in an object with one typed method per command. */
export function serviceOver(dispatch: Dispatch): Service {
  const methods = Object.keys(commands).map((name) => [name, (input: unknown) => dispatch(name, input)]);
  return Object.fromEntries(methods) as Service;
}
