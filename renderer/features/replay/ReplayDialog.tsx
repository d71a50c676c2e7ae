import { CircleCheck, Download, TriangleAlert } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import type { ReplayStart } from '../../../shared/replay.ts';
import { CrawlContext } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { useCommand } from '../../state/useCommand.ts';
import { formatDateTime } from '../../text/format.ts';
import { sanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { Loaded, Notice } from '../../ui/notices.tsx';
import { exportToFile } from '../export/actions.ts';
import { MissingPanel } from './MissingPanel.tsx';
import { ReplayToolbar } from './ReplayToolbar.tsx';
import { t } from './text.ts';
import { useReplayView } from './useReplayView.ts';
import './replay.css';

export function ReplayDialog({ crawl, url }: { crawl: string; url?: string }): ReactElement {
  const start = useCommand('replayStart', { crawl, url });
  return (
    <CrawlContext value={crawl}>
      <Modal title={t('title')} shape="window">
        <Loaded query={start}>{(loaded) => <Browser crawl={crawl} start={loaded} />}</Loaded>
      </Modal>
    </CrawlContext>
  );
}

function Browser({ crawl, start }: { crawl: string; start: ReplayStart }): ReactElement {
  const place = useRef<HTMLDivElement>(null);
  const address = useRef<HTMLInputElement>(null);
  // A fetch may change where the first page's redirects end, which must not take the operator back there.
  const [firstUrl] = useState(start.url);
  const state = useReplayView(crawl, firstUrl, { place, address });
  const { title, savedAt, missing, download, hasCrashed } = state;
  const [isListAsked, setListAsked] = useState<boolean>();
  // In place of a page that is not saved, the way to fetch it is what is wanted.
  const showsList = isListAsked ?? (savedAt === null && missing.length > 0);
  return (
    <>
      <p className="replay-page muted">
        <bdi className="clip">{savedAt !== null && sanitize(title)}</bdi>
        <span>{savedAt !== null && t('savedAt', { at: formatDateTime(savedAt) })}</span>
      </p>
      <ReplayToolbar state={state} visits={start.visits} address={address}>
        <Button
          className={missing.length > 0 ? 'replay-lacks' : ''}
          icon={missing.length > 0 ? TriangleAlert : CircleCheck}
          aria-expanded={showsList}
          onClick={() => setListAsked(!showsList)}
        >
          {missing.length > 0 ? t('missing', { count: missing.length }) : t('nothingMissing')}
        </Button>
      </ReplayToolbar>
      {hasCrashed && <Notice tone="error" text={t('crashed')} />}
      {download && (
        <Notice tone="info" text={t('download', { name: sanitize(download.name) })}>
          <Button icon={Download} onClick={() => runAction(() => exportToFile({ what: 'file', crawl, ...download }))}>
            {t('save')}
          </Button>
        </Notice>
      )}
      <div className="replay-body">
        <div ref={place} className="replay-place" />
        {showsList && <MissingPanel key={state.url} page={state.url} missing={missing} />}
      </div>
    </>
  );
}
