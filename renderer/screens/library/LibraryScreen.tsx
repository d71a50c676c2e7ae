import { countWaiting } from '../../../shared/urls.ts';
import { FileArchive, FolderOpen, Network, Plus, Radar } from 'lucide-react';
import type { ReactElement } from 'react';
import { isStoreAddress } from '../../../shared/cluster.ts';
import type { CrawlSummary } from '../../../shared/commands.ts';
import { ConnectDialog } from '../../features/cluster/ConnectDialog.tsx';
import { t as clusterText } from '../../features/cluster/text.ts';
import { CrawlMenu } from '../../features/crawls/CrawlMenu.tsx';
import { NewCrawlDialog } from '../../features/crawls/NewCrawlDialog.tsx';
import { controlCrawl, openFolder, startDemo } from '../../features/crawls/actions.tsx';
import { chooseArchives } from '../../features/import/actions.tsx';
import { t as importText } from '../../features/import/text.ts';
import { showDialog } from '../../state/dialogs.ts';
import { displayPhase, useLibrary } from '../../state/library.ts';
import { showCrawl } from '../../state/navigation.ts';
import { runAction } from '../../state/toasts.ts';
import { common } from '../../text/common.ts';
import { formatDateTime } from '../../text/format.ts';
import { decodeAndSanitize, sanitize } from '../../text/sanitize.ts';
import { problemText } from '../../text/sentences.ts';
import { Button } from '../../ui/Button.tsx';
import { Empty } from '../../ui/notices.tsx';
import { PhaseLabel, ProgressBar } from '../../ui/states.tsx';
import { t } from './text.ts';
import './library.css';

export function LibraryScreen(): ReactElement {
  const crawls = useLibrary((library) => library.crawls);
  const newCrawl = (
    <Button variant="primary" icon={Plus} onClick={() => showDialog(<NewCrawlDialog />)}>
      {common('newCrawl')}
    </Button>
  );
  const demo = <Button onClick={() => runAction(startDemo)}>{t('tryDemo')}</Button>;
  return (
    <>
      <header className="header">
        <h1 className="grow">{t('title')}</h1>
        {crawls.length > 0 && demo}
        <Button icon={FolderOpen} onClick={openFolder}>
          {t('openFolder')}
        </Button>
        <Button icon={FileArchive} onClick={chooseArchives}>
          {importText('importArchive')}
        </Button>
        <Button icon={Network} onClick={() => showDialog(<ConnectDialog />)}>
          {clusterText('connectTo')}
        </Button>
        {crawls.length > 0 && newCrawl}
      </header>
      <div className="screen">
        {crawls.length === 0 ? (
          <Empty icon={Radar} title={t('none')} hint={t('noneHint')}>
            {newCrawl}
            {demo}
          </Empty>
        ) : (
          <ul className="panel crawls" aria-label={t('title')}>
            {crawls.map((summary) => (
              <CrawlRow key={summary.id} summary={summary} />
            ))}
          </ul>
        )}
      </div>
    </>
  );
}

function CrawlRow({ summary }: { summary: CrawlSummary }): ReactElement {
  const { id, name, roots, createdAt, nextRecrawlAt, problem } = summary;
  const status = useLibrary(({ statuses }) => statuses[id]);
  const shownProblem = problem ?? status?.problem;
  return (
    <li>
      <div className="grow">
        <Button variant="link" className="crawl-name" disabled={!status} onClick={() => showCrawl(id)}>
          {sanitize(name)}
        </Button>{' '}
        {isStoreAddress(id) && <span className="tag">{clusterText('cluster')}</span>}
        {shownProblem ? (
          <p className="note error">{problemText(shownProblem)}</p>
        ) : (
          <p className="note clip">
            {decodeAndSanitize(roots.map((root) => root.replace(/^https?:\/\/|\/$/g, '')).join(' · '))}
          </p>
        )}
      </div>
      {status && (
        <>
          <div className="stack tight crawl-figures">
            <span className="note clip">{t('figures', { ...status.counts, queued: countWaiting(status) })}</span>
            <ProgressBar progress={status} />
          </div>
          <div className="crawl-phase">
            <div className="row">
              <PhaseLabel phase={displayPhase(status)} />
              {status.phase === 'interrupted' && (
                <Button variant="link" className="accent" onClick={() => controlCrawl('resume', id)}>
                  {common('resume')}
                </Button>
              )}
            </div>
            <p className="note">
              {nextRecrawlAt ? t('nextRecrawl', { at: formatDateTime(nextRecrawlAt) }) : formatDateTime(createdAt)}
            </p>
          </div>
        </>
      )}
      {problem && isStoreAddress(id) && (
        <Button onClick={() => showDialog(<ConnectDialog initial={id} />)}>{clusterText('connectAgain')}</Button>
      )}
      <CrawlMenu summary={summary} />
    </li>
  );
}
