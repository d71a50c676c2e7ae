import { Action, ActionSummary } from './actions.ts';
import { ChangeDetail, ChangeEntry, ChangeFilter, PageDiff, PageVersion, PartRule, SiteVisit } from './changes.ts';
import { Costs } from './costs.ts';
import { FileChunk, FileInfo } from './files.ts';
import { PageMarkdown } from './markdown.ts';
import { MissedKind, MissedReport } from './missed.ts';
import { Remedy, RemedyKind } from './remedies.ts';
import { SavedQuery, SavedSearch } from './saved-searches.ts';
import { ScheduleFields, WeeklyTime } from './schedule.ts';
import { SignIn, SignInSummary } from './sign-in.ts';
import { z } from 'zod';
import { McpCommand } from './assistants.ts';
import { Joining, WorkerRow } from './cluster.ts';
import { Language } from './codes/phrases.ts';
import { ExportChunk, ExportOptions } from './exports.ts';
import { ImportResult, MAX_IMPORT_FILES } from './import.ts';
import { LinkRules } from './link-rules.ts';
import { ListSource, ParsedList } from './lists.ts';
import { MAX_ACTION_ROWS, PageColumn, PageList, PageListing, PageQuery } from './pages.ts';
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
import { ReplayAnswer, ReplayPage, ReplayStart, VisitNumber } from './replay.ts';
import { Dismissal, FindingKind, FindingStanding, Report } from './report.ts';
import { RuleEffect, RulePreview, RuleReach, RuleRow, SavedRule, TrapRow } from './rules.ts';
import { CachedCopy, SearchAnswer, SearchRequest } from './search.ts';
import { AccessChange, CrawlSettings, Preferences, SettingsChange } from './settings.ts';
import { Connections, UrlRow, UrlState, Why } from './urls.ts';
import { Completeness, MAX_MISSING_PER_CALL, MissingAddress } from './completeness.ts';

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
const Crawl = z.object({ crawl: z.string().describe('The `id` of a crawl, as `listCrawls` gives it.') });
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
const withinMs = z
  .number()
  .min(0)
  .optional()
  .describe('A time limit for a scan. When it is reached, the result has what was found so far and `complete: false`.');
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

interface CommandSpec {
  /** What it does, in Markdown. It is the command's description in the OpenAPI reference. */
  about: string;
  input: z.ZodType;
  output: z.ZodType;
}

/** Everything that a front end can ask of the service. IPC, HTTP, its reference and the renderer's client follow from it. */
export const commands = {
  getPreferences: {
    about: "The user's language, theme and other preferences.",
    input: Nothing,
    output: Preferences,
  },
  setPreferences: {
    about: 'Changes the preferences that are given, and keeps the others.',
    input: Preferences.partial(),
    output: Preferences,
  },

  mcpCommand: {
    about: 'How an assistant starts the MCP server of this installation: for `only` one crawl, or the whole library.',
    input: z.object({ only: z.string().optional(), allowCrawling: z.boolean().default(false) }),
    output: McpCommand,
  },

  listCrawls: {
    about: 'The crawls of the library, newest first.',
    input: Nothing,
    output: z.array(CrawlSummary),
  },
  readRoots: {
    about: 'Reads start URLs from a text or a file, and says which lines are not usable.',
    input: ListSource,
    output: ParsedList,
  },
  createCrawl: {
    about: 'Creates the crawl and starts it. With no `folder` it goes into the library.',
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
    about: 'Starts a crawl of the built-in demo site.',
    input: z.object({ folder: z.string().optional(), settings: SettingsChange.optional() }),
    output: CrawlSummary,
  },
  openCrawl: {
    about: 'Adds an existing crawl to the list, permanently with `remember`. A database password is never saved.',
    input: z.object({ folder: z.string(), remember: z.boolean().default(true) }),
    output: CrawlSummary,
  },
  importArchives: {
    about:
      "Makes a crawl of WARC or WACZ files on the service's machine, with no request. With no `folder` it goes into the library.",
    input: z.object({
      files: z.array(z.string()).min(1).max(MAX_IMPORT_FILES),
      name: z.string().trim().min(1).optional(),
      folder: z.string().optional(),
      remember: z.boolean().default(true),
      job: z.string().default('').describe('Names this import in its `importing` events, and for `cancelImport`.'),
    }),
    output: CrawlSummary.extend(ImportResult.shape),
  },
  cancelImport: {
    about: 'Ends the import with this `job`, or else all. It answers once what they had stored is removed.',
    input: z.object({ job: z.string().optional() }),
    output: Nothing,
  },
  runAgain: {
    about: 'Starts a new crawl with the roots and settings of this one.',
    input: Crawl,
    output: CrawlSummary,
  },
  renameCrawl: {
    about: 'Gives the crawl another name.',
    input: Crawl.extend({ name: z.string().trim().min(1) }),
    output: CrawlSummary,
  },
  scheduleRecrawl: {
    about:
      'Replaces the schedule: with `everyHours` after the end of each run, with `at` on those days, with neither none.',
    input: Crawl.extend({
      everyHours: z.number().positive().nullable().optional(),
      at: WeeklyTime.nullable().optional(),
      quick: z.boolean().default(false),
      background: z.boolean().default(false),
    }),
    output: CrawlSummary,
  },
  deleteCrawl: {
    about: "Deletes the crawl's files permanently.",
    input: Crawl,
    output: Nothing,
  },
  forgetCrawl: {
    about: 'Takes the crawl off the list, and keeps its data.',
    input: Crawl,
    output: Nothing,
  },

  joinCrawl: {
    about: 'Makes this process a worker of a crawl in PostgreSQL.',
    input: Crawl.extend(Joining.shape),
    output: Status,
  },
  leaveCrawl: {
    about: "Ends this process's work on a crawl. Unlike `stop`, it lets the other workers continue.",
    input: Crawl,
    output: Status,
  },
  listWorkers: {
    about: 'The workers of a crawl in PostgreSQL, oldest first. A crawl in a folder has none.',
    input: Crawl,
    output: z.array(WorkerRow),
  },

  status: {
    about: "The crawl's phase, counts and rates.",
    input: Crawl,
    output: Status,
  },
  pause: {
    about: 'Makes no further request until `resume`.',
    input: Crawl,
    output: Status,
  },
  stop: {
    about: 'Ends the run with everything saved. `resume` goes on with it.',
    input: Crawl,
    output: Status,
  },
  resume: {
    about: 'Goes on with a paused or stopped crawl, perhaps with other settings.',
    input: Crawl.extend({ ...Changes, blacklist: z.array(SavedRule).default([]) }),
    output: Status.extend({ warnings }),
  },
  recrawl: {
    about: 'Fetches the known pages again, and records what changed. `quick` looks only where new pages appear.',
    input: Crawl.extend({ ...Changes, blacklist: z.array(SavedRule).default([]), quick: z.boolean().default(false) }),
    output: Status.extend({ warnings }),
  },
  retry: {
    about: 'Queues failed URLs again and unparks hosts. It does not start a crawl that is not running.',
    input: Crawl.extend({ rule: z.string().optional() }),
    output: UrlCount.extend(Undoable),
  },
  checkCredentials: {
    about:
      'Where the crawl reaches a site without the credentials that were given for it, as after a redirect to HTTPS.',
    input: Crawl,
    output: Warnings,
  },
  readCookies: {
    about: "The sign-ins that a browser's exported cookies hold for the sites of `urls`, and of the roots of `crawl`.",
    input: z.object({ base64: z.string(), name: z.string().default('the file'), urls, crawl: z.string().optional() }),
    output: Warnings.extend({ signIns: z.array(SignIn) }),
  },
  signIn: {
    about: 'Takes over the sessions, and queues what their sites had turned away. A finished crawl is `started` again.',
    input: Crawl.extend({ signIns: z.array(SignIn) }),
    output: z.object({ started: z.boolean() }),
  },
  getSetup: {
    about: "The crawl's roots and settings, and which credentials it has.",
    input: Crawl,
    output: CrawlSetup,
  },
  changeSetup: {
    about: 'Undo reverses the roots and settings. It leaves the credentials, of which no copy is kept.',
    input: Crawl.extend({ ...Changes, addRoots: urls, removeRoots: urls }),
    output: CrawlSetup.extend(Undoable),
  },
  setPace: {
    about: 'Sets the gap between requests for these hosts, and keeps that of others. `before` has their earlier gaps.',
    input: Crawl.extend({ paces: HostPaces }),
    output: z.object({ before: HostPaces, ...Undoable }),
  },

  listRules: {
    about: 'The rules that block, allow or hold URLs, and the ignored parameters.',
    input: Crawl,
    output: z.object({
      blacklist: z.array(RuleRow),
      allowed: z.array(SavedRule),
      held: z.array(SavedRule),
      ignored: z.array(SavedRule),
    }),
  },
  listLinkRules: {
    about: "The written and the learnt rules that turn a script's call into an address.",
    input: Crawl,
    output: LinkRules,
  },
  editLinkRule: {
    about: 'Removes a written or learnt rule, adds a written one, or both. `rule` is the added one as it was saved.',
    input: Crawl.extend({ add: z.string().min(1).optional(), remove: z.string().min(1).optional() }),
    output: z.object({ rule: z.string().nullable(), ...Undoable }),
  },
  previewBlock: {
    about: 'The known URLs that a rule would block. It changes nothing.',
    input: CrawlRule.extend({ withinMs }),
    output: RulePreview,
  },
  block: {
    about: 'Adds a rule to the blacklist. Matching URLs are no longer fetched or found by search.',
    input: CrawlRule.extend({ note: z.string().default(''), reach }),
    output: UndoableEffect,
  },
  unblock: {
    about: 'Takes a rule off the blacklist. With no `reach`, it is removed from whichever list has it.',
    input: CrawlRule.extend({ reach: RuleReach.optional() }),
    output: UndoableEffect,
  },
  editNote: {
    about: "Replaces a blacklist rule's note.",
    input: CrawlRule.extend({ note: z.string(), reach: RuleReach.optional() }),
    output: z.object(Undoable),
  },
  readRules: {
    about: 'Reads blacklist rules from a text or a file, and says which lines are not usable.',
    input: ListSource,
    output: ParsedList,
  },
  checkRules: {
    about: 'The warnings that blocking these rules would give, in a crawl from `roots`, or else in `crawl`.',
    input: z.object({
      rules: z.array(z.string()),
      crawl: z.string().optional(),
      roots: z.array(z.string()).optional(),
    }),
    output: Warnings,
  },
  importRules: {
    about: 'Adds many rules to the blacklist, as one action.',
    input: Crawl.extend({ rules: z.array(SavedRule), reach }),
    output: z.object({ added: z.number(), warnings, ...Undoable }),
  },
  removeRules: {
    about: 'Takes many rules off the blacklist, as one action. Rules that are not on it are ignored.',
    input: Crawl.extend({ rules: z.array(z.string()), reach }),
    output: z.object({ removed: z.number(), ...Undoable }),
  },
  exportRules: {
    about: 'The blacklist as text, one rule a line.',
    input: Crawl,
    output: z.object({ text: z.string() }),
  },
  listPresets: {
    about: 'Built-in lists for importRules: wiki, forum, shop, share-and-login.',
    input: Nothing,
    output: z.array(z.object({ name: z.string(), rules: z.array(SavedRule) })),
  },
  allow: {
    about: 'Exempts the matching URLs from the trap detectors, and queues those that they held.',
    input: CrawlRule,
    output: UndoableEffect,
  },
  unallow: {
    about: 'Takes back a rule that `allow` added.',
    input: CrawlRule,
    output: UndoableEffect,
  },
  hold: {
    about: 'Keeps the matching URLs from being fetched, without blocking them.',
    input: CrawlRule,
    output: UndoableEffect,
  },
  unhold: {
    about: 'Takes back a rule that `hold` added, and queues its URLs.',
    input: CrawlRule,
    output: UndoableEffect,
  },
  moveToFront: {
    about: 'Puts the matching queued URLs first in their hosts’ queues.',
    input: CrawlRule,
    output: UndoableEffect,
  },
  ignoreParameter: {
    about: 'Folds URLs that differ only in a parameter. `rule` is an entry of the `ignoreParam` setting.',
    input: CrawlRule,
    output: UndoableEffect,
  },
  unignoreParameter: {
    about: 'Stops ignoring a parameter. The effect counts the URLs that came back.',
    input: CrawlRule,
    output: UndoableEffect,
  },
  erase: {
    about: 'Destroys all that is stored of the matching URLs, and blocks them so that they are not fetched again.',
    input: CrawlRule,
    output: UrlCount.extend({ roots: z.array(z.string()) }),
  },
  listActions: {
    about: 'The actions that can be undone, newest first.',
    input: Crawl,
    output: z.array(ActionSummary),
  },
  undo: {
    about: 'Reverses what one action changed: the one with this id, or else the latest. `urls` changed their state.',
    input: Crawl.extend({ action: z.int().optional() }),
    output: UrlCount.extend({ undone: Action, complete: z.boolean() }),
  },
  reloadRules: {
    about: 'Makes a running crawl read its rule files again.',
    input: Crawl,
    output: Nothing,
  },

  why: {
    about: 'What happened to a URL and why, whether the crawl has met it or not.',
    input: CrawlUrl,
    output: Why,
  },
  inspect: {
    about: 'All that is known of one URL: its verdict, links, copies, fetches and remedies.',
    input: CrawlUrl,
    output: Connections.extend({
      why: Why,
      remedies: z.array(Remedy),
      file: FileInfo.nullable(),
      /** A safe name for its stored body. Null if none is stored. */
      saveAs: z.string().nullable(),
    }),
  },
  previewRemedy: {
    about: 'The known URLs that a remedy would queue or unblock. `kind` is one that inspect offers, or `fetch-page`.',
    input: CrawlRemedy,
    output: RuleEffect,
  },
  applyRemedy: {
    about:
      'Carries out a remedy. A finished crawl is `started` again to fetch what it queued; a stopped or paused one is not.',
    input: CrawlRemedy,
    output: z.object({ ...Undoable, started: z.boolean() }),
  },
  listUrls: {
    about: 'The URLs in order of discovery. Pass `next` as `after` for the following page.',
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
  listPages: {
    about:
      'Rows of the table of every URL, sorted and filtered. For further rows, pass `listing` in place of the query.',
    input: Crawl.extend({
      ...PageQuery.shape,
      listing: PageListing.optional(),
      columns: z.array(PageColumn).optional().describe('By default, all. A row always has `url`.'),
      offset,
      limit: z.int().min(0).max(5000).default(200),
      positions: z.array(z.int().min(0)).max(5000).optional().describe('These rows, in place of `offset` and `limit`.'),
      mayLag: z.boolean().default(false).describe('A large crawl may be sorted and filtered as it was seconds ago.'),
      prepare: z.boolean().default(false).describe('Reads the other columns afterwards, to be ready for more queries.'),
    }),
    output: PageList,
  },
  fetchAgain: {
    about:
      'Queues fetched URLs again, as one action. Blocked and unfetched ones are `left`. A finished crawl is `started` again.',
    input: Crawl.extend({ urls: z.array(z.string()).max(MAX_ACTION_ROWS) }),
    output: z.object({ ...Undoable, left: z.number(), started: z.boolean() }),
  },
  recentUrls: {
    about: 'The latest decisions, newest first: what the feed shows before any event arrives.',
    input: Crawl.extend({ limit }),
    output: z.array(UrlRow),
  },
  listHosts: {
    about:
      'Hosts with something queued or fetched, busiest first. An `order` goes from A to Z, or from the largest down.',
    input: Crawl.extend({
      filter: z.string().default(''),
      order: HostOrder.optional(),
      reverse: z.boolean().default(false),
      offset,
      limit,
    }),
    output: z.object({ rows: z.array(HostRow), total: z.number() }),
  },
  hostRobots: {
    about: 'The stored robots.txt files of a host, and which of their lines kept URLs out.',
    input: Crawl.extend({ host: z.string() }),
    output: z.array(RobotsView),
  },
  testRobots: {
    about: 'Whether a robots.txt allows a URL, and by which line.',
    input: z.object({
      base64: z.string(),
      url: z.string(),
      agent: z.string().optional(),
      strict: z.boolean().default(false),
    }),
    output: RobotsAnswer,
  },
  listPatterns: {
    about: 'The shapes of the URLs, with their counts. `waiting`: most queued and held first. `size`: most URLs first.',
    input: Crawl.extend({
      host: z.string().optional(),
      order: z.enum(['waiting', 'size']).default('waiting'),
      offset,
      limit,
    }),
    output: z.object({ rows: z.array(PatternRow), total: z.number() }),
  },
  listCosts: {
    about: 'Where the requests of the last minute went.',
    input: Crawl.extend({ limit: limit.unwrap().default(20) }),
    output: Costs,
  },
  listMissed: {
    about: 'What probably kept pages away, and whether the crawl got in at all.',
    input: Crawl,
    output: MissedReport,
  },
  mendMissed: {
    about: 'Carries out the `mend` of that kind, other than a sign-in. A finished crawl is `started` again.',
    input: Crawl.extend({ kind: MissedKind }),
    output: z.object({ ...Undoable, started: z.boolean() }),
  },
  checkCompleteness: {
    about: 'What the saved pages need and lack: images, styles, scripts, frames and attachments, each with the reason.',
    input: Crawl.extend({ offset, limit, withinMs }),
    output: Completeness,
  },
  fetchMissing: {
    about:
      'Queues and saves what saved pages ask for, whatever the scope, the limits and the assets setting say. robots.txt, the blacklist and the address guard hold, and nothing that acts is asked for. A finished crawl is `started` again.',
    input: Crawl.extend({ addresses: z.array(MissingAddress).max(MAX_MISSING_PER_CALL) }),
    output: z.object({ queued: z.number(), started: z.boolean() }),
  },
  listTraps: {
    about: 'The traps that were found, with their evidence.',
    input: Crawl,
    output: z.array(TrapRow),
  },
  history: {
    about: "The crawl's counts and response times over time, for charts.",
    input: Crawl,
    output: History,
  },
  listLog: {
    about: 'The log, newest first. Pass `next` as `before` for the following page.',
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
  diagnostics: {
    about: 'Memory, disk space and other figures of the crawling process.',
    input: Crawl,
    output: Diagnostics,
  },
  exportChunk: {
    about: 'One piece of an export. Ask again with `cursor` set to `next` until that is null.',
    input: Crawl.extend({ ...ExportOptions.shape, cursor: z.number().optional() }),
    output: ExportChunk,
  },
  fileChunk: {
    about: 'One piece of a stored body, as the server sent it. Ask again with the `fetch` and `next` that it gives.',
    input: CrawlUrl.extend({ fetch: z.int().optional(), cursor: offset }),
    output: FileChunk,
  },
  report: {
    about: "Every section's total, and `limit` findings of each from `offset` on; with `kind`, of that section alone.",
    input: Crawl.extend({
      kind: FindingKind.optional(),
      show: FindingStanding.default('open').describe('Which findings to list. The open ones include the new.'),
      url: z.string().optional().describe('Counts and lists only the findings at this address.'),
      offset,
      limit: z.int().min(0).default(200),
      relatedLimit: limit,
    }),
    output: Report,
  },
  dismissFindings: {
    about: 'Takes findings, or with no `url` a whole kind, out of the report and its totals until they are restored.',
    input: Crawl.extend({ findings: z.array(Dismissal).min(1) }),
    output: z.object({ dismissed: z.array(Dismissal) }),
  },
  restoreFindings: {
    about: 'Brings dismissed findings back.',
    input: Crawl.extend({ findings: z.array(Dismissal).min(1) }),
    output: z.object({ dismissed: z.array(Dismissal) }),
  },

  listVisits: {
    about: 'The recrawls, newest first.',
    input: Crawl,
    output: z.array(SiteVisit),
  },
  listChanges: {
    about: 'What recrawls found: the latest visit first, and in each the new pages, then the changed, then the gone.',
    input: Crawl.extend({ ...ChangeFilter.shape, offset, limit }),
    output: z.object({ changes: z.array(ChangeEntry), total: z.number() }),
  },
  showChange: {
    about: 'One entry of `listChanges` with its differences. Null if its page has been blocked or erased.',
    input: Crawl.extend({ id: z.int32() }),
    output: ChangeDetail.nullable(),
  },
  markChangesRead: {
    about: 'Marks as read the entries with these `ids`, or else all that the filter lets through.',
    input: Crawl.extend({ ...ChangeFilter.shape, ids: z.array(z.int32()).optional(), read: z.boolean().default(true) }),
    output: z.object({ changes: z.number() }),
  },
  listVersions: {
    about: "A page's stored versions, newest first.",
    input: CrawlUrl,
    output: z.array(PageVersion),
  },
  compareVersions: {
    about:
      'The differences between two versions, named by their `fetch`. By default, the latest and the one before it.',
    input: CrawlUrl.extend({ before: z.int().optional(), after: z.int().optional() }),
    output: PageDiff,
  },
  ignorePart: {
    about: 'Stops reporting changes in a part of a page. All visits are judged again.',
    input: Crawl.extend({ rule: PartRule }),
    output: z.object(Undoable),
  },
  watchPart: {
    about: 'Reports a part of a page even if it changes by itself. All visits are judged again.',
    input: Crawl.extend({ rule: PartRule }),
    output: z.object(Undoable),
  },

  search: {
    about: 'Searches the stored pages. With no `crawl`, every crawl of the library.',
    input: SearchRequest.extend({ crawl: z.string().optional() }),
    output: SearchAnswer,
  },
  listSavedSearches: {
    about: 'The saved searches, with their unread matches.',
    input: Crawl,
    output: SavedSearches,
  },
  saveSearch: {
    about: 'Saves a search, to be told of new matches. The pages that match now are no news.',
    input: CrawlQuery,
    output: SavedSearches,
  },
  removeSavedSearch: {
    about: 'Removes a saved search.',
    input: CrawlQuery,
    output: SavedSearches,
  },
  markSearchRead: {
    about: "Marks a saved search's matches as read.",
    input: CrawlQuery,
    output: SavedSearches,
  },
  checkSavedSearches: {
    about: 'Runs the saved searches, and returns those with matches that are new since the last check.',
    input: Crawl,
    output: SavedSearches,
  },
  cachedCopy: {
    about:
      'A stored page as HTML with no script: the latest version, or the one with the id `fetch`, which `inspect` lists.',
    input: CrawlUrl.extend({ query: z.string().default(''), fetch: z.number().optional() }),
    output: CachedCopy,
  },
  pageMarkdown: {
    about:
      'The content of a stored page or document as Markdown, without menus and the like. It follows redirects. `frontMatter` puts the address, title and date first.',
    input: CrawlUrl.extend({ frontMatter: z.boolean().default(false) }),
    output: PageMarkdown,
  },
  replayStart: {
    about:
      'Where browsing the saved site begins: `url`, or else the first root, after its redirects. Lists the visits.',
    input: ReplayPage,
    output: ReplayStart,
  },
  replayAnswer: {
    about: 'What the saved site answers to an address: a stored response, a redirect, or why there is none.',
    input: CrawlUrl.extend({ visit: VisitNumber.optional() }),
    output: ReplayAnswer,
  },
  replayBytes: {
    about: 'The next piece of a stored response from the byte `start` on. `body` and `bytes` come from `replayAnswer`.',
    input: Crawl.extend({
      body: z.string(),
      bytes: z
        .int()
        .min(0)
        .max(2 ** 40),
      start: offset,
    }),
    output: z.object({ base64: z.string() }),
  },
  overruleSpam: {
    about: '`honest: true` marks the page as not spam, whatever the signals say. `false` removes the mark.',
    input: CrawlUrl.extend({ honest: z.boolean() }),
    output: Nothing,
  },
} as const satisfies Record<string, CommandSpec>;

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
