import type { ReactElement } from 'react';
import type { Input } from '../../../shared/commands.ts';
import { openOutside } from '../../api/client.ts';
import { useCommand } from '../../state/useCommand.ts';
import { common } from '../../text/common.ts';
import { formatDateTime } from '../../text/format.ts';
import { readable } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { Loaded } from '../../ui/notices.tsx';
import { t } from './text.ts';

export function CachedCopyDialog(request: Input<'cachedCopy'>): ReactElement {
  const copy = useCommand('cachedCopy', request);
  return (
    <Modal title={readable(request.url)} shape="full" light>
      <Loaded query={copy}>
        {({ html, fetchedAt }) => (
          <>
            <div className="row cached-note">
              <p className="note grow">{t('cachedAt', { at: formatDateTime(fetchedAt) })}</p>
              <Button look="link" className="accent" onClick={() => openOutside(request.url)}>
                {common('openOutside')}
              </Button>
            </div>
            {/* An empty sandbox allows nothing, and a srcdoc frame inherits the window's policy against requests. */}
            <iframe className="cached-copy" title={common('cachedCopy')} sandbox="" srcDoc={html} />
          </>
        )}
      </Loaded>
    </Modal>
  );
}
