import { ChevronDown, ChevronUp } from 'lucide-react';
import { useEffect, useEffectEvent, type ReactElement } from 'react';
import type { Input } from '../../../shared/commands.ts';
import type { CachedCopy } from '../../../shared/search.ts';
import { openOutside } from '../../api/client.ts';
import { closeDialog } from '../../state/dialogs.ts';
import { useCommand } from '../../state/useCommand.ts';
import { common } from '../../text/common.ts';
import { formatDateTime } from '../../text/format.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { Loaded } from '../../ui/notices.tsx';
import { browseSavedSite } from '../replay/BrowseButton.tsx';
import { t as replayText } from '../replay/text.ts';
import { matchText } from './cached-copy-text.ts';
import { t } from './text.ts';
import { useMatches } from './useMatches.ts';

export function CachedCopyDialog(request: Input<'cachedCopy'>): ReactElement {
  const copy = useCommand('cachedCopy', request);
  // The copy looks like a page of its own, so Back returns to the results.
  useEffect(() => {
    window.addEventListener('popstate', closeDialog);
    return () => window.removeEventListener('popstate', closeDialog);
  }, []);
  return (
    <Modal title={decodeAndSanitize(request.url)} shape="full" closeOnOutsideClick>
      <Loaded query={copy}>{(loaded) => <Copy copy={loaded} crawl={request.crawl} url={request.url} />}</Loaded>
    </Modal>
  );
}

function Copy({
  copy: { html, fetchedAt },
  crawl,
  url,
}: {
  copy: CachedCopy;
  crawl: string;
  url: string;
}): ReactElement {
  const { page, count, current, step, read } = useMatches();
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key === 'Escape' && event.currentTarget === page) closeDialog();
    if (event.code !== 'KeyN' || event.ctrlKey || event.metaKey || event.altKey) return;
    step(event.shiftKey ? -1 : 1);
  });
  // Keys that are pressed in the frame do not reach the window.
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    for (const target of [document, page]) target?.addEventListener('keydown', listener);
    return () => [document, page].forEach((target) => target?.removeEventListener('keydown', listener));
  }, [page]);
  return (
    <>
      <div className="row cached-note">
        <p className="note grow">{t('cachedAt', { at: formatDateTime(fetchedAt) })}</p>
        {count > 0 && (
          <>
            <span className="muted" role="status">
              {matchText('position', { n: current + 1, total: count })}
            </span>
            <Button icon={ChevronUp} label={matchText('previous')} onClick={() => step(-1)} />
            <Button icon={ChevronDown} label={matchText('next')} onClick={() => step(1)} />
          </>
        )}
        <Button variant="link" className="accent" onClick={() => browseSavedSite(crawl, url)}>
          {replayText('browse')}
        </Button>
        <Button variant="link" className="accent" onClick={() => openOutside(url)}>
          {common('openOutside')}
        </Button>
      </div>
      {/*
        The sandbox blocks scripts and forms, and a srcdoc frame inherits our CSP, which blocks requests.
        allow-same-origin lets the window reach the marks. It must never be joined by allow-scripts.
      */}
      <iframe
        className="cached-copy"
        title={common('cachedCopy')}
        sandbox="allow-same-origin"
        srcDoc={html}
        onLoad={({ currentTarget }) => read(currentTarget.contentDocument)}
      />
    </>
  );
}
