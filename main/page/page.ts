import type { ScriptSignals } from '../../shared/script-signals.ts';
import type { HeaderList } from '../../shared/urls.ts';
import type { PageLink } from '../model/link.ts';
import type { Address } from '../url/address.ts';

/**
 * A place where a reader may see other words than the characters give. Only search reads it, so that the fingerprints
 * of a text stay as they are. `gap`: two words, as in `otter<img>stoat`. `edge`: one word or two, as in
 * `<span>otter</span><span>stoat</span>`. `wrap`: the space here was a line's end, perhaps inside a word such as 도서관.
 */
export interface Seam {
  at: number;
  kind: 'gap' | 'edge' | 'wrap';
}

/** A piece of text within one block, and wholly inside or outside a link. White space is collapsed, not trimmed. */
export interface TextRun {
  text: string;
  /** The runs of one paragraph, cell, item or heading share this number. Join them with '' to get its text. */
  block: number;
  /** 1 to 6 inside a heading, else 0. */
  heading: number;
  link: boolean;
  /** In a menu, header, footer or sidebar, or outside the operator's content selector. */
  chrome: boolean;
  /** `collapsed`: hidden as menus and tabs are. `concealed`: hidden as spam is (off screen, tiny, white on white). */
  hidden: false | 'collapsed' | 'concealed';
  /** In order, by offset in `text`. */
  seams?: Seam[];
  /** Of a document's table row, empty ones too. Only where the task asks for them. */
  cells?: string[];
}

/** What robots META and X-Robots-Tag, taken together, forbid. */
export interface Directives {
  noindex: boolean;
  nofollow: boolean;
  noarchive: boolean;
}

/** Where a limit left some of a body unread: how many links, characters, pages of a PDF or archived files were read. */
export interface Cut extends Partial<Record<'linksCut' | 'textCut' | 'pagesCut' | 'filesCut', number>> {
  /** How many files of an archive could not be read, and the name of the first. */
  filesUnread?: number;
  firstUnread?: string;
}

/** What a body is, where it is a file rather than a web page. */
export interface FileFacts {
  /** Of its format, such as `hwp`. */
  type: string;
  name: string;
  /** A page attaches it. The trap detectors then take it for a file, however much its text resembles another's. */
  isAttachment: boolean;
}

/** `fn_view('123')`. An element with no handler of its own, as `<a class="view" data-id="123">`, is `a.view('123')`. */
export interface Call {
  name: string;
  args: string[];
}

/** A link whose address only a script knows. */
export interface ScriptLink extends Pick<PageLink, 'text' | 'nofollow' | 'chrome'> {
  call: Call;
  /** An argument that looks like the address. It is followed where the script is not run. */
  guess?: string;
  /** It has an `href` too, which its handler overrides. */
  hasHref: boolean;
}

/** What a page's handlers may make an address from, besides their arguments. */
export interface ScriptContext {
  base: string;
  encoding: string;
  /** The values of its form fields, by name. */
  fields: Map<string, string>;
  /** Its inline scripts and the actions of its forms. */
  source: string;
}

export interface PageScripts extends ScriptContext {
  links: ScriptLink[];
  /** Names of what scripts may fill or open: empty elements, tabs, a "more" button. */
  hints: string[];
  /** Of its text. */
  characters: number;
}

/**
 * `text`: it says that the page is not there. `alert`: it shows some other alert, and nothing else. `outage`: it says
 * that the site is away for now.
 */
export type MissingNotice = 'text' | 'alert' | 'outage';

/** A web page, or a document's text. It never leaves the reading thread. */
export interface ParsedPage {
  title: string;
  /** What may name the page where its title is the whole site's, best first. */
  headings?: string[];
  description: string;
  keywords: string;
  /** As the page or its headers declare it. */
  language: string | null;
  /** The page's own date, as YYYY-MM-DD. */
  date: string | null;
  runs: TextRun[];
  links: PageLink[];
  /** Absolute URLs of its images, video and audio. */
  media: string[];
  canonical: Address | null;
  /** The target of a meta refresh or Refresh header. Also in `links`. */
  refresh: Address | null;
  /** Where a nearly empty page leads without a refresh: its only frame, or the address that its script sets. */
  forward?: Address;
  /** It is nearly empty, and soon loads itself again. */
  reloads?: boolean;
  /** What the scripts of a nearly empty page set, in the form of Set-Cookie. */
  cookies?: string[];
  /** The feeds and sitemaps that its head names, with their titles as text. */
  feeds?: PageLink[];
  /** It is a document in which no text could be found, such as a scan. */
  hasNoText?: boolean;
  file?: FileFacts;
  /** It looks like a login form or a bot challenge. */
  loginWall: boolean;
  missingNotice?: MissingNotice;
  /** It is a login form, or only says that one must log in. */
  asksToSignIn?: boolean;
  /** As they stand if no script link is followed. */
  signals?: ScriptSignals;
  /** Where the task asked for them. */
  scripts?: PageScripts;
  directives: Directives;
  cut?: Cut;
}

export interface ReadTask {
  url: string;
  headers: HeaderList;
  /** Already decompressed. */
  body: Uint8Array;
  /** Our product token, for directives addressed to us. */
  agent: string;
  /** True for a host under --ignore-robots: no directive and no rel=nofollow is reported. */
  ignoreDirectives: boolean;
  contentSelector: string | null;
  /** robots.txt or a sitemap index named it as a sitemap. */
  sitemap: boolean;
  /** Also list the page's images, scripts and styles, and parse stylesheets. */
  assets?: boolean;
  /** Also parse a script, as one that this page loads. */
  loadedBy?: LoadingPage;
  /** The body is a stored one, and is read only to be compared with another. */
  linesOnly?: boolean;
  /** The body is read to be written as Markdown, which needs the cells of a document's tables. */
  keepsCells?: boolean;
  /** Script links will be followed: by written rules alone, or in a browser too, where `#/` routes are pages. */
  scripts?: 'rules' | 'browser';
}

/** What the addresses in a script depend on, besides the script's own. */
export interface LoadingPage {
  base: string;
  /** Its import map: from a name, or a prefix that ends in `/`, to an absolute URL. */
  imports: [name: string, url: string][];
}
