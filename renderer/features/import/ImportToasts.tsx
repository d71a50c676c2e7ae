import type { ReactElement } from 'react';
import { api } from '../../api/client.ts';
import { useImports } from '../../state/imports.ts';
import { runAction } from '../../state/toasts.ts';
import { common } from '../../text/common.ts';
import { formatBytes } from '../../text/format.ts';
import { Button } from '../../ui/Button.tsx';
import { t } from './text.ts';
import './import.css';

/** Reading the files takes about this share of an import's time. */
const READING_SHARE = 0.2;

export function ImportToasts(): ReactElement[] {
  return Object.entries(useImports()).map(([job, { name, stage, done, total }]) => {
    const isReading = stage === 'reading';
    const share = done / (total || 1);
    return (
      <div key={job} className="toast" role="status">
        <div className="import-progress" aria-live="off">
          <span className="clip">{t('importing', { name })}</span>
          <progress
            value={isReading ? share * READING_SHARE : READING_SHARE + share * (1 - READING_SHARE)}
            aria-label={t('importing', { name })}
          />
          <span className="note">
            {t(stage, isReading ? { done: formatBytes(done), total: formatBytes(total) } : { done, total })}
          </span>
        </div>
        <Button onClick={() => runAction(() => api.cancelImport({ job }))}>{common('cancel')}</Button>
      </div>
    );
  });
}
