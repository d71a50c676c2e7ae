import { FileLine, SaveFileButton } from '../../features/inspector/FileParts.tsx';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { SearchResult } from '../../../shared/search.ts';
import { describeRankFactor, describeSpamSignal } from '../../../shared/text/search.ts';
import { api, openOutside } from '../../api/client.ts';
import { CachedCopyDialog } from '../../features/inspector/CachedCopyDialog.tsx';
import { BrowseButton } from '../../features/replay/BrowseButton.tsx';
import { showDialog } from '../../state/dialogs.ts';
import { CrawlContext, useLibrary } from '../../state/library.ts';
import { inspect } from '../../state/navigation.ts';
import { runAction } from '../../state/toasts.ts';
import { common } from '../../text/common.ts';
import { formatPoints } from '../../text/format.ts';
import { decodeAndSanitize, sanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { UrlLink, UrlList } from '../../ui/UrlLink.tsx';
import { splitAtMarks } from './marks.ts';
import { t } from './text.ts';

/** A smaller part of the score would show as 0.00. */
const MIN_SHOWN_POINTS = 0.005;
const MAX_BAR_PX = 96;

function Marked({ text, marks }: { text: string; marks: [number, number][] }): ReactElement {
  return (
    <bdi>
      {splitAtMarks(sanitize(text), marks).map((piece, index) =>
        piece.marked ? <mark key={index}>{piece.text}</mark> : piece.text,
      )}
    </bdi>
  );
}

interface Props {
  result: SearchResult;
  query: string;
  /** Show which crawl it comes from. */
  showCrawlName: boolean;
}

export function Result({ result, query, showCrawlName }: Props): ReactElement {
  const { url, crawl, title, snippet, copies, hasCachedCopy, file } = result;
  const crawlName = useLibrary(({ crawls }) => crawls.find(({ id }) => id === crawl)?.name);
  const [opened, setOpened] = useState<'why' | 'copies' | null>(null);
  const showCopy = (): void => showDialog(<CachedCopyDialog crawl={crawl} url={url} query={query} />);
  const toggle = (part: 'why' | 'copies', label: string): ReactElement => (
    <Button variant="link" aria-expanded={opened === part} onClick={() => setOpened(opened === part ? null : part)}>
      {label}
    </Button>
  );
  return (
    <CrawlContext value={crawl}>
      <li className="result">
        <div className="row">
          <Button
            variant="link"
            className="accent result-title"
            onClick={hasCachedCopy ? showCopy : () => inspect(crawl, url)}
          >
            {title.trim() ? <Marked text={title} marks={result.titleMarks} /> : decodeAndSanitize(url)}
          </Button>
          {result.gone && <span className="tag bad">{t('gone')}</span>}
          {!result.matchesAll && <span className="tag">{t('partial')}</span>}
          {showCrawlName && crawlName && <span className="tag">{sanitize(crawlName)}</span>}
        </div>
        <div className="row result-source">
          <UrlLink url={url} />
          {result.date && <span className="muted">{result.date}</span>}
        </div>
        {file && <FileLine file={file} />}
        {snippet && (
          <p className="snippet">
            <Marked text={snippet} marks={result.snippetMarks} />
          </p>
        )}
        <Spam result={result} />
        <div className="row result-actions">
          {hasCachedCopy && (
            <Button variant="link" onClick={showCopy}>
              {common('cachedCopy')}
            </Button>
          )}
          {hasCachedCopy && <BrowseButton url={url} variant="link" />}
          {file && <SaveFileButton url={url} name={file.saveAs} variant="link" />}
          <Button variant="link" onClick={() => openOutside(url)}>
            {common('openOutside')}
          </Button>
          {toggle('why', t('why'))}
          {copies.length > 0 && toggle('copies', t('copies', { count: copies.length }))}
        </div>
        {opened && (
          <div className="result-more">
            {opened === 'why' ? <Explanation result={result} /> : <UrlList urls={copies} />}
          </div>
        )}
      </li>
    </CrawlContext>
  );
}

function Explanation({ result: { explanation, score } }: { result: SearchResult }): ReactElement {
  const largest = Math.max(...explanation.map(({ points }) => Math.abs(points)));
  return (
    <dl className="facts">
      {explanation
        .filter(({ points }) => Math.abs(points) >= MIN_SHOWN_POINTS)
        .map(({ factor, points, facts }, index) => (
          <div key={index}>
            <dt>{decodeAndSanitize(describeRankFactor(factor, facts, language()))}</dt>
            <dd className="row">
              <i
                className={points < 0 ? 'points against' : 'points'}
                style={{ width: (MAX_BAR_PX * Math.abs(points)) / largest }}
              />
              <span>{formatPoints(points)}</span>
            </dd>
          </div>
        ))}
      <div>
        <dt>{t('score')}</dt>
        <dd>
          <strong>{formatPoints(score)}</strong>
        </dd>
      </div>
    </dl>
  );
}

function Spam({ result: { spam, crawl, url } }: { result: SearchResult }): ReactNode {
  if (!spam) return null;
  const { signals, overruled } = spam;
  return (
    <div className="row spam">
      <span className={overruled ? 'tag good' : 'tag warning'}>{t(overruled ? 'overruled' : 'spam')}</span>
      <p className="grow note">
        {signals.map(({ kind, facts }) => decodeAndSanitize(describeSpamSignal(kind, facts, language()))).join(' ')}
      </p>
      <Button onClick={() => runAction(() => api.overruleSpam({ crawl, url, honest: !overruled }))}>
        {overruled ? common('undo') : t('notSpam')}
      </Button>
    </div>
  );
}
