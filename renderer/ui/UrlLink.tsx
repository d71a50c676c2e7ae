import type { ReactElement } from 'react';
import { useCrawlId } from '../state/library.ts';
import { inspect } from '../state/navigation.ts';
import { decodeAndSanitize } from '../text/sanitize.ts';
import { Button } from './Button.tsx';

const HOST_AND_PATH = /^(?:https?:\/\/)?([^/]*)(\/.*)$/s;

/** A URL or a pattern without its host, for lists that already show the host. */
export function pathOf(url: string): string {
  return decodeAndSanitize(HOST_AND_PATH.exec(url)?.[2] ?? url);
}

/** Long addresses mostly differ at their ends, so the end is never cut: a short last step whole, or 12 characters. */
const START_AND_END = /^(.{16,}?)(\/[^/]{11,19}|.{12})$/su;

/** A URL or a pattern. When space is short, the host is cut first, and then the middle of the path. */
export function Address({ url }: { url: string }): ReactElement {
  const text = decodeAndSanitize(url);
  const [, host, path] = HOST_AND_PATH.exec(text) ?? ['', '', text];
  const [, start = path, end] = START_AND_END.exec(path) ?? [];
  return (
    <span className="address" title={text} dir="ltr">
      {host && <span className="address-host">{host}</span>}
      <span className="address-path">
        <span>{start}</span>
        {end && <span className="address-end">{end}</span>}
      </span>
    </span>
  );
}

/** Wherever a URL is shown, it opens the inspector. */
export function UrlLink({ url }: { url: string }): ReactElement {
  const crawl = useCrawlId();
  return (
    <Button variant="link" aria-label={decodeAndSanitize(url)} onClick={() => inspect(crawl, url)}>
      <Address url={url} />
    </Button>
  );
}

export function UrlList({ urls }: { urls: string[] }): ReactElement {
  return (
    <ul className="lines">
      {[...new Set(urls)].map((url) => (
        <li key={url}>
          <UrlLink url={url} />
        </li>
      ))}
    </ul>
  );
}

export function RuleText({ rule }: { rule: string }): ReactElement {
  return (
    <code dir="ltr" title={decodeAndSanitize(rule)}>
      {decodeAndSanitize(rule)}
    </code>
  );
}
