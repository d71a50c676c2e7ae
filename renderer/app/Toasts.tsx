import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { attempt, dismissToast, useToasts, type Toast } from '../state/toasts.ts';
import { common } from '../text/common.ts';
import { Button } from '../ui/Button.tsx';
import { useAttention } from '../ui/freeze.ts';
import { t } from './text.ts';

const BRIEF_MS = 4000;
/** For a toast that takes reading, or offers Undo. */
const LONG_MS = 12_000;

export function Toasts(): ReactElement {
  const toasts = useToasts((state) => state.toasts);
  return (
    <div className="toasts" aria-live="polite">
      {toasts.map((toast) => (
        <ToastView key={toast.text} toast={toast} />
      ))}
    </div>
  );
}

function ToastView({ toast }: { toast: Toast }): ReactElement {
  const { text, failed, undo } = toast;
  const [attended, attention] = useAttention();
  useEffect(() => {
    if (attended) return;
    const timer = setTimeout(() => dismissToast(toast), toast.failed || toast.undo ? LONG_MS : BRIEF_MS);
    return () => clearTimeout(timer);
  }, [toast, attended]);
  return (
    <div className="toast" role={failed ? 'alert' : 'status'} {...attention}>
      {failed ? <CircleAlert color="var(--failed)" /> : <CircleCheck color="var(--indexed)" />}
      <p>{text}</p>
      {undo && (
        <Button
          onClick={() => {
            dismissToast(toast);
            attempt(undo);
          }}
        >
          {common('undo')}
        </Button>
      )}
      <Button look="quiet" icon={X} label={t('dismiss')} onClick={() => dismissToast(toast)} />
    </div>
  );
}
