import type { ReactElement } from 'react';
import { describeCause, type ImportLoss } from '../../../shared/import.ts';
import { closeDialog } from '../../state/dialogs.ts';
import { common } from '../../text/common.ts';
import { decodeAndSanitize, sanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { Notice } from '../../ui/notices.tsx';
import { t } from './text.ts';
import './import.css';

export function LossesDialog({ summary, losses }: { summary: string; losses: ImportLoss[] }): ReactElement {
  return (
    <Modal title={t('lossesTitle')} shape="wide">
      <div className="modal-body">
        <Notice tone="warning" text={summary} />
        <ul className="import-losses" aria-label={t('lossesTitle')}>
          {losses.map(({ cause, file, offset, url }, index) => (
            <li key={index}>
              <span className="clip">{url === null ? t('stretch') : decodeAndSanitize(url)}</span>
              <span className="import-cause">{describeCause(cause, language())}</span>
              <span className="note clip">{t('place', { file: sanitize(file), offset })}</span>
            </li>
          ))}
        </ul>
      </div>
      <div className="modal-foot">
        <p className="note grow">{t('inLog')}</p>
        <Button variant="primary" autoFocus onClick={closeDialog}>
          {common('close')}
        </Button>
      </div>
    </Modal>
  );
}
