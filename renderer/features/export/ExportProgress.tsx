import type { ReactElement } from 'react';
import { common } from '../../text/common.ts';
import { formatBytes } from '../../text/format.ts';
import { Button } from '../../ui/Button.tsx';
import { useExports, type RunningExport } from './actions.ts';
import { t } from './text.ts';
import './export.css';

/** An export's size is not known before its end, so this counts what is written. */
export function ExportProgress({ running: { what, bytes } }: { running: RunningExport }): ReactElement {
  const label = t('exporting', { what: t(what) });
  return (
    <div className="export-progress" aria-live="off">
      <span className="clip">{label}</span>
      <span className="muted">{formatBytes(bytes)}</span>
      <div className="export-bar" role="progressbar" aria-label={label} aria-valuetext={formatBytes(bytes)} />
    </div>
  );
}

/** The exports that go on while their dialog is closed. */
export function ExportToasts(): ReactElement[] {
  const { running, inDialog } = useExports();
  return running
    .filter(({ control }) => control !== inDialog)
    .map((each, index) => (
      <div key={index} className="toast" role="status">
        <ExportProgress running={each} />
        <Button onClick={() => each.control.abort()}>{common('cancel')}</Button>
      </div>
    ));
}
