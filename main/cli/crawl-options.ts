import { InvalidArgumentError, Option, type Command } from 'commander';
import type { ListOptions } from '../../shared/lists.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { CrawlSettings, Scope, type AccessChange, type SettingsChange } from '../../shared/settings.ts';
import { readSize } from '../../shared/sizes.ts';
import { trapSettingLabels, TrapSettings } from '../../shared/trap-settings.ts';
import { wholeNumber, type CommonOptions } from './command.ts';
import { listOptions, repeated } from './lists.ts';

/** Stands for null, which commander would turn into an empty string. */
const NONE = 'none';

function size(text: string): number {
  const bytes = readSize(text);
  if (bytes === undefined) throw new InvalidArgumentError('It must be a number of bytes, such as 500000 or 16MiB.');
  return bytes;
}

function decimal(text: string): number {
  if (!/^\d*\.?\d+$/.test(text.trim())) throw new InvalidArgumentError('It must be a number, such as 90 or 0.5.');
  return Number(text);
}

const orNone = (parse: (text: string) => number) => (text: string) => (text === NONE ? NONE : parse(text));

function trapSetting(text: string, earlier: Record<string, number | boolean> = {}): Record<string, number | boolean> {
  const [name = '', value = ''] = text.split('=');
  const key = name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  if (!Object.hasOwn(trapSettingLabels, key))
    throw new InvalidArgumentError(`Choose from ${Object.keys(trapSettingLabels).join(', ')}.`);
  const switches: Record<string, boolean | undefined> = { on: true, true: true, off: false, false: false };
  return { ...earlier, [key]: switches[value] ?? (value === '' ? NaN : Number(value)) };
}

function option(flags: string, description: string, parse?: (text: string, earlier: never) => unknown): Option {
  const made = new Option(flags, description);
  return parse ? made.argParser(parse as (text: string, earlier: unknown) => unknown) : made;
}

const { sitemaps, assets, render } = CrawlSettings.shape;

/** By the heading in the help. An option that has a setting's name is passed on as that setting: see `settingsOf`. */
const groups = (): Record<string, Option[]> => ({
  'What to crawl:': [
    option('--scope <scope>', 'how far links are followed (default: host)').choices(Scope.options),
    option('--include <rule>', 'besides the roots, crawl only what matches; repeatable', repeated),
    option(
      '--ignore-param <name>',
      'URLs that differ only in it count as one; HOST?NAME for one host; repeatable',
      repeated,
    ),
    option('--blacklist <file>', 'rules to block, as text, CSV or JSON; repeatable', repeated),
    ...listOptions('the file of --seeds, or else of --blacklist'),
    option('--blacklist-column <name>', 'the same for --blacklist, where both files are given'),
    option('--blacklist-encoding <name>', 'likewise'),
    option('--preset <name>', 'a ready blacklist: wiki, forum, shop, share-and-login; repeatable', repeated),
    option('--sitemaps <mode>', 'listed in robots.txt, also guess /sitemap.xml, or off (default: listed)').choices(
      sitemaps.unwrap().options,
    ),
    option('--follow-actions', 'follow links that log out, delete, vote and the like'),
    option('--no-follow-actions', 'skip them again').hideHelp(),
    option('--content-selector <css>', 'the part of a page that is its content'),
    option('--trap <name=value>', 'a detector switch or threshold (see below); repeatable', trapSetting),
  ],
  'Archive, audit and JavaScript:': [
    option('--assets <mode>', 'images, styles, scripts and attachments, on any host (default: off)').choices(
      assets.unwrap().options,
    ),
    option('--max-file-bytes <n>', 'of one file under --assets save (default: 4GiB)', size),
    option('--check-links', 'ask once for each link that leaves the scope, and crawl no further'),
    option('--no-check-links', 'skip them again').hideHelp(),
    option('--render <mode>', 'run scripts in a hidden browser; auto: where a page needs it (default: off)').choices(
      render.unwrap().options,
    ),
    option('--max-clicks <n>', 'scrolls, and presses of "more" or a tab, in one page (default: 100)', wholeNumber),
    option('--allow-clicks <host>', 'run handlers and press controls there although signed in; repeatable', repeated),
    option('--allow-post <rule>', 'addresses that may be asked by POST; repeatable', repeated),
    option('--link-rule <rule>', 'where a script link leads (see "crawldeck link-rules"); repeatable', repeated),
  ],
  'Changes:': [
    option('--ignore-part <rule>', 'fold what changes there, as "example.org div#sidebar"; repeatable', repeated),
    option('--watch-part <rule>', 'report what changes there even if it is noise; repeatable', repeated),
    option(
      '--keep-versions <n>',
      'of each page; older ones are deleted (default: all; "none" lifts it)',
      orNone(wholeNumber),
    ),
  ],
  'Pace:': [
    option(
      '--delay <ms>',
      'least gap between two requests to a host (default: 1000; 100 on loopback)',
      orNone(wholeNumber),
    ),
    option('--host-delay <host=ms>', 'that gap for one host; repeatable', repeated),
    option('--per-host <n>', 'requests in flight to one host (default: 2)', wholeNumber),
    option('--per-address <n>', 'requests in flight to all hosts at one address (default: 6)', wholeNumber),
    option('--concurrency <n>', 'requests in flight in all (default: 32)', wholeNumber),
    option('--max-requests-per-minute <n>', 'over all hosts', orNone(wholeNumber)),
    option('--max-bytes-per-second <n>', 'bandwidth over all hosts', orNone(size)),
  ],
  'Limits ("none" lifts a budget):': [
    option('--max-pages <n>', 'pages in all; what is left stays queued', orNone(wholeNumber)),
    option('--max-pages-per-host <n>', 'pages of one host', orNone(wholeNumber)),
    option('--max-minutes <n>', 'running time of one run; resume goes on for as long again', orNone(decimal)),
    option('--max-depth <n>', 'links from a root', orNone(wholeNumber)),
    option('--max-url-length <n>', 'bytes of a URL (default: 8192)', wholeNumber),
    option('--max-bytes <n>', 'of a body, after decompression (default: 16MiB)', size),
    option('--timeout <ms>', 'for a whole response (default: 30000)', wholeNumber),
    option('--retries <n>', 'further tries before a page is failed (default: 3)', wholeNumber),
  ],
  'Identity and robots:': [
    option('--user-agent <text>', 'default: Crawldeck/VERSION'),
    option('--from <email>', 'how a site owner can reach you'),
    option('--accept-language <text>', 'default: en,ko;q=0.9,*;q=0.5'),
    option('--strict-robots', 'read robots.txt by RFC 9309 alone'),
    option('--no-strict-robots', 'read it cautiously again').hideHelp(),
    option('--ignore-robots <host>', 'override the robots rules of a site of your own; repeatable', repeated),
  ],
  "Your own sites (credentials go only to the roots' origins):": [
    option('--basic-auth <user:password>', 'HTTP Basic authentication'),
    option('--header <name: value>', 'an extra request header; repeatable', repeated),
    option('--cookie <name=value>', 'a cookie to start with; repeatable', repeated),
    option('--cookies <file>', "sign in with a browser's exported cookies: cookies.txt or JSON"),
    option('--credentials-for <origin>', 'send those four to this origin instead; repeatable', repeated),
    option('--forget-credentials', 'first remove those that are saved, which new ones only add to'),
    option('--proxy <url>', 'an HTTP proxy, or "none", which also ignores HTTP_PROXY and HTTPS_PROXY'),
    option('--env-proxy', 'heed those two variables again'),
    option('--no-env-proxy', 'ignore them').hideHelp(),
    option('--ca-file <file>', 'a private certificate authority, in PEM'),
    option('--insecure <host>', "do not check this host's certificate; repeatable", repeated),
    option('--resolve <host:address>', 'pin a name to an address; repeatable', repeated),
    option('--allow-address <cidr>', 'let discovered hosts be at these private addresses; repeatable', repeated),
  ],
});

function trapHelp(): string {
  const defaults = TrapSettings.parse({});
  const rows = Object.entries(trapSettingLabels).map(([name, label]) => {
    const value: unknown = defaults[name as keyof TrapSettings];
    return `  ${`${name}=${value === true ? 'on' : value === false ? 'off' : String(value)}`.padEnd(30)} ${label.en}`;
  });
  return `\nDetector settings for --trap, with their defaults:\n${rows.join('\n')}`;
}

export function addCrawlOptions(command: Command): void {
  for (const [group, options] of Object.entries(groups()))
    for (const one of options) command.addOption(one.helpGroup(group));
  command.option('--quiet', 'print no progress').addHelpText('afterAll', trapHelp);
}

export interface CrawlOptions extends CommonOptions, ListOptions {
  quiet?: boolean;
  seeds?: string[];
  blacklist?: string[];
  blacklistColumn?: string;
  blacklistEncoding?: string;
  preset?: string[];
  trap?: Partial<TrapSettings>;
  basicAuth?: string;
  header?: string[];
  cookie?: string[];
  cookies?: string;
  credentialsFor?: string[];
  forgetCredentials?: boolean;
  proxy?: string;
}

/** `--column` and `--encoding` are the root list's, if there is one. */
export function blacklistOptionsOf(options: CrawlOptions): ListOptions & { quiet?: boolean } {
  const { column, encoding }: ListOptions = options.seeds === undefined ? options : {};
  return {
    column: options.blacklistColumn ?? column,
    encoding: options.blacklistEncoding ?? encoding,
    quiet: options.quiet,
  };
}

export function settingsOf(options: CrawlOptions): SettingsChange {
  const given = Object.entries(options).filter(([name]) => Object.hasOwn(CrawlSettings.shape, name));
  return {
    ...(options.proxy === NONE && { envProxy: false }),
    ...Object.fromEntries(given.map(([name, value]) => [name, value === NONE ? null : value])),
    traps: options.trap,
  };
}

export function accessOf(options: CrawlOptions, roots: string[]): AccessChange {
  const { basicAuth, header = [], cookie, credentialsFor, proxy } = options;
  const pairs = header.map((line) => {
    const colon = line.indexOf(':');
    if (colon < 1) throw new CrawldeckError('bad-input', { field: '--header', detail: 'expected "Name: value"' });
    return [line.slice(0, colon).trim(), line.slice(colon + 1).trim()] as const;
  });
  const credentials = { basicAuth, headers: Object.fromEntries(pairs), cookie: cookie?.join('; ') };
  const hasCredentials = basicAuth !== undefined || pairs.length > 0 || cookie !== undefined;
  const origins = credentialsFor ?? roots;
  const forgotten = options.forgetCredentials ? origins.map((origin) => ({ origin, headers: {} })) : [];
  return {
    sites: [...forgotten, ...(hasCredentials ? origins.map((origin) => ({ origin, ...credentials })) : [])],
    signOut: options.forgetCredentials ? origins : undefined,
    proxy: proxy === NONE ? null : proxy,
  };
}
