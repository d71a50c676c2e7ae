import { ExportToasts } from '../features/export/ExportProgress.tsx';
import { ImportToasts } from '../features/import/ImportToasts.tsx';
import { Bell, CircleAlert, CircleCheck, X } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { dismissToast, runAction, useToasts, type Toast } from '../state/toasts.ts';
import { common } from '../text/common.ts';
import { Button } from '../ui/Button.tsx';
import { useHoverOrFocus } from '../ui/freeze.ts';
import { t } from './text.ts';

const SHORT_MS = 4000;
/** For an error, or a toast that offers Undo. */
const LONG_MS = 12_000;

export function Toasts(): ReactElement {
  const toasts = useToasts((state) => state.toasts);
  return (
    <div className="toasts" aria-live="polite">
      <ExportToasts />
      <ImportToasts />
      {toasts.map((toast) => (
        <ToastView key={toast.text} toast={toast} />
      ))}
    </div>
  );
}

function ToastView({ toast }: { toast: Toast }): ReactElement {
  const { text, failed, undo, show } = toast;
  const [inUse, inUseHandlers] = useHoverOrFocus();
  useEffect(() => {
    if (inUse || toast.show) return;
    const timer = setTimeout(() => dismissToast(toast), toast.failed || toast.undo ? LONG_MS : SHORT_MS);
    return () => clearTimeout(timer);
  }, [toast, inUse]);
  return (
    <div className="toast" role={failed ? 'alert' : 'status'} {...inUseHandlers}>
      {failed ? (
        <CircleAlert color="var(--failed)" />
      ) : show ? (
        <Bell color="var(--accent)" />
      ) : (
        <CircleCheck color="var(--indexed)" />
      )}
      <p>{text}</p>
      {undo && (
        <Button
          onClick={() => {
            dismissToast(toast);
            runAction(undo);
          }}
        >
          {common('undo')}
        </Button>
      )}
      {show && (
        <Button
          onClick={() => {
            dismissToast(toast);
            show();
          }}
        >
          {t('showNotice')}
        </Button>
      )}
      <Button variant="quiet" icon={X} label={t('dismiss')} onClick={() => dismissToast(toast)} />
    </div>
  );
}
