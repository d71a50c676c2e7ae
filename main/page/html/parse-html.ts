import { isStub } from '../is-stub.ts';
import { LinkList, reloadsSoon, resolveHref } from '../links.ts';
import type { ParsedPage, ReadTask } from '../page.ts';
import { headingsOf } from './headings.ts';
import { labelledDates } from './labelled-date.ts';
import { readWall } from './login-wall.ts';
import { readPageScripts } from './page-scripts.ts';
import { PageVisitor } from './page-visitor.ts';
import { selectElements } from './select.ts';
import type { StyleSheet } from './style-sheet.ts';
import { walk } from './walk.ts';

export interface HtmlOptions {
  url: string;
  /** Of the page's bytes. Queries in its links are sent in it. */
  encoding?: string;
  /** Our product token, for directives addressed to us. */
  agent?: string;
  contentSelector?: string | null;
  /** Served as XHTML, where any element may close itself. */
  xhtml?: boolean;
  scripts?: ReadTask['scripts'];
}

export function parseHtml(html: string, options: HtmlOptions): ParsedPage {
  const { url, encoding, agent = 'Crawldeck', contentSelector, xhtml = false } = options;
  const chosen = contentSelector ? selectElements(html, contentSelector, xhtml) : null;
  const visit = (knownStyles?: StyleSheet): PageVisitor => {
    const visitor = new PageVisitor(agent, chosen, knownStyles);
    walk(html, visitor, xhtml);
    visitor.endBlock();
    return visitor;
  };
  const first = visit();
  const visitor = first.hasLateStyles ? visit(first.sheet) : first;

  const { outline, metadata, references } = visitor;
  const { runs } = visitor.runs;
  outline.markChrome();
  const base = (metadata.base && resolveHref(metadata.base, url, encoding)?.href) || url;
  const list = new LinkList(url, base, encoding, options.scripts === 'browser');
  const { anchors, controls, placeholders } = references;
  for (const anchor of anchors) list.add(anchor);
  const walked = { html, xhtml, base, encoding: encoding ?? 'utf-8', runs, anchors, controls, placeholders };
  const scripted = readPageScripts(walked, list, options.scripts);
  const refresh = references.refresh && list.add(references.refresh);
  const title = metadata.field('title', 'og:title');
  const asksForPassword = references.passwordFields.some(({ chrome, shown }) => shown && !chrome);
  const page: ParsedPage = {
    title,
    headings: headingsOf(runs, visitor.namedRuns, metadata.field('og:title')),
    description: metadata.field('description', 'og:description'),
    keywords: metadata.field('keywords'),
    language: metadata.language,
    date: metadata.date(
      references.times.find(({ chrome }) => !chrome)?.date,
      labelledDates(runs, visitor.dateLabels, metadata.language),
    ),
    runs,
    links: list.links,
    media: [...new Set([...references.media].flatMap((source) => resolveHref(source, base, encoding)?.href ?? []))],
    canonical: metadata.canonical ? resolveHref(metadata.canonical, base, encoding) : null,
    refresh: refresh && { href: refresh.href, key: refresh.key },
    ...readWall({ title, runs, links: list.links }, asksForPassword),
    ...scripted,
    directives: metadata.directives,
    cut: { ...list.cut, ...visitor.runs.cut },
  };
  if (metadata.refresh && reloadsSoon(metadata.refresh, url, base) && isStub(page)) page.reloads = true;
  if (references.feeds.length > 0) {
    const feeds = new LinkList(url, base, encoding);
    for (const feed of references.feeds) feeds.add(feed);
    page.feeds = feeds.links;
  }
  return page;
}
