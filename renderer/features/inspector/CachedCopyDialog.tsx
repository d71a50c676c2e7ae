import type { ReactElement } from 'react';
import type { Input } from '../../../shared/commands.ts';
import { openOutside } from '../../api/client.ts';
import { useCommand } from '../../state/useCommand.ts';
import { common } from '../../text/common.ts';
import { formatDateTime } from '../../text/format.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { Loaded } from '../../ui/notices.tsx';
import { t } from './text.ts';

export function CachedCopyDialog(request: Input<'cachedCopy'>): ReactElement {
  const copy = useCommand('cachedCopy', request);
  return (
    <Modal title={decodeAndSanitize(request.url)} shape="full" closeOnOutsideClick>
      <Loaded query={copy}>
        {({ html, fetchedAt }) => (
          <>
            <div className="row cached-note">
              <p className="note grow">{t('cachedAt', { at: formatDateTime(fetchedAt) })}</p>
              <Button variant="link" className="accent" onClick={() => openOutside(request.url)}>
                {common('openOutside')}
              </Button>
            </div>
            {/* An empty sandbox blocks scripts and forms. A srcdoc frame inherits our CSP, which blocks requests. */}
            <iframe className="cached-copy" title={common('cachedCopy')} sandbox="" srcDoc={html} />
          </>
        )}
      </Loaded>
    </Modal>
  );
}
