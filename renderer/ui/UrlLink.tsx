import type { ReactElement } from 'react';
import { useCrawlId } from '../state/library.ts';
import { inspect } from '../state/navigation.ts';
import { readable } from '../text/sanitize.ts';
import { Button } from './Button.tsx';

const HOST_AND_PATH = /^(?:https?:\/\/)?([^/]*)(\/.*)$/s;

/** A URL or a pattern without its host, for where the host is plain from the context. */
export function pathOf(url: string): string {
  return readable(HOST_AND_PATH.exec(url)?.[2] ?? url);
}

/** Long addresses mostly differ at their ends, so this much of the end is never cut. */
const KEPT_END = /^(.{16,})(.{12})$/su;

/** A URL or a pattern. The host steps back, and is cut short before the middle of the path is. */
export function Address({ url }: { url: string }): ReactElement {
  const text = readable(url);
  const [, host, path] = HOST_AND_PATH.exec(text) ?? ['', '', text];
  const [, start = path, end] = KEPT_END.exec(path) ?? [];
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
    <Button look="link" aria-label={readable(url)} onClick={() => inspect(crawl, url)}>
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
    <code dir="ltr" title={readable(rule)}>
      {readable(rule)}
    </code>
  );
}
