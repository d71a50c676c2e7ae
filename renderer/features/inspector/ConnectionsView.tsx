import { SaveFileButton } from './FileParts.tsx';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { Connections, FetchRow, HeaderList, LinkRow } from '../../../shared/urls.ts';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { common } from '../../text/common.ts';
import { formatBytes, formatMoment, formatMs } from '../../text/format.ts';
import { sanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { UrlLink, UrlList } from '../../ui/UrlLink.tsx';
import { StateIcon } from '../../ui/states.tsx';
import { VersionsDialog } from '../changes/VersionsDialog.tsx';
import { CachedCopyDialog } from './CachedCopyDialog.tsx';
import { Cycle } from './Cycle.tsx';
import { t } from './text.ts';

/** A long path from the root shows this many steps at each end until it is expanded. */
const PATH_END_STEPS = 4;

interface Props {
  url: string;
  connections: Connections;
  saveAs: string | null;
}

export function ConnectionsView({ url, connections, saveAs }: Props): ReactElement {
  const { path, cycle, linksIn, linksInTotal, linksOut, linksOutTotal, copies, fetches } = connections;
  return (
    <>
      {path.length > 1 && <Path path={path} />}
      {cycle.length > 1 && <Cycle cycle={cycle} />}
      {fetches.length > 0 && (
        <section>
          <h3>{t('versions', { total: fetches.length })}</h3>
          {fetches.map((fetch) => (
            <Version key={fetch.id} url={url} fetch={fetch} saveAs={saveAs} />
          ))}
          {fetches.filter(({ hasBody }) => hasBody).length > 1 && <CompareButton url={url} />}
        </section>
      )}
      {copies.length > 0 && (
        <details open>
          <summary>{t('copies', { total: copies.length })}</summary>
          <UrlList urls={copies} />
        </details>
      )}
      <Links title={t('linksIn', { total: linksInTotal })} links={linksIn} total={linksInTotal} />
      <Links title={t('linksOut', { total: linksOutTotal })} links={linksOut} total={linksOutTotal} />
    </>
  );
}

function CompareButton({ url }: { url: string }): ReactElement {
  const crawl = useCrawlId();
  return <Button onClick={() => showDialog(<VersionsDialog crawl={crawl} url={url} />)}>{t('compareVersions')}</Button>;
}

function Path({ path }: { path: string[] }): ReactElement {
  const [expanded, setExpanded] = useState(path.length <= 2 * PATH_END_STEPS + 1);
  const steps = (urls: string[]): ReactElement[] =>
    urls.map((url) => (
      <li key={url}>
        <UrlLink url={url} />
      </li>
    ));
  return (
    <section>
      <h3>{t('path')}</h3>
      <ol className="lines path">
        {steps(expanded ? path : path.slice(0, PATH_END_STEPS))}
        {!expanded && (
          <li>
            <Button variant="link" className="accent" onClick={() => setExpanded(true)}>
              {t('stepsLeftOut', { count: path.length - 2 * PATH_END_STEPS })}
            </Button>
          </li>
        )}
        {!expanded && steps(path.slice(-PATH_END_STEPS))}
      </ol>
    </section>
  );
}

function Links({ title, links, total }: { title: string; links: LinkRow[]; total: number }): ReactNode {
  if (total === 0) return null;
  return (
    <details open={total <= 8}>
      <summary>{title}</summary>
      <ul className="lines">
        {links.map(({ url, state, text, nofollow }, index) => (
          <li key={index}>
            <StateIcon state={state} named />
            <UrlLink url={url} />
            {nofollow && <span className="tag">nofollow</span>}
            <bdi className="anchor-text muted clip">{sanitize(text)}</bdi>
          </li>
        ))}
      </ul>
      {total > links.length && <p className="note">{common('andMore', { count: total - links.length })}</p>}
    </details>
  );
}

function Version({ url, fetch, saveAs }: Omit<Props, 'connections'> & { fetch: FetchRow }): ReactElement {
  const crawl = useCrawlId();
  return (
    <details className="version">
      <summary>
        {[formatMoment(fetch.at), `HTTP ${fetch.status}`, formatBytes(fetch.bytes), formatMs(fetch.ms)].join(' · ')}
      </summary>
      <Headers title={t('response')} headers={fetch.responseHeaders} />
      <Headers title={t('request')} headers={fetch.requestHeaders} />
      {fetch.hasBody && (
        <div className="row">
          <Button onClick={() => showDialog(<CachedCopyDialog crawl={crawl} url={url} fetch={fetch.id} />)}>
            {t('showVersion')}
          </Button>
          <SaveFileButton url={url} name={saveAs} fetch={fetch.id} />
        </div>
      )}
    </details>
  );
}

function Headers({ title, headers }: { title: string; headers: HeaderList }): ReactElement {
  return (
    <div className="headers">
      <p className="note">{title}</p>
      {headers.map(([name, value], index) => (
        <p key={index} className="mono">
          <span className="muted">{sanitize(name)}:</span> <bdi>{sanitize(value)}</bdi>
        </p>
      ))}
    </div>
  );
}
