import { X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useState, type ReactElement, type ReactNode } from 'react';
import { closeDialog, useDialog } from '../state/dialogs.ts';
import { useSubmit } from '../state/useSubmit.ts';
import { common } from '../text/common.ts';
import { Button } from './Button.tsx';
import { Notice, ProblemNotice } from './notices.tsx';
import './modal.css';

interface ModalProps {
  title: string;
  shape?: 'narrow' | 'wide' | 'full' | 'sheet' | 'window';
  /** Not for forms, where a stray click would lose what was typed. */
  closeOnOutsideClick?: boolean;
  onClose?: () => void;
  children: ReactNode;
}

/** The button that opened a dialog may be gone when it closes, as after Delete. The screen then takes the focus. */
function returnFocus(opener: Element | null): void {
  const usable = opener instanceof HTMLElement && opener.isConnected && opener !== document.body;
  (usable ? opener : document.querySelector<HTMLElement>('.page'))?.focus();
}

export function Modal({
  title,
  shape = 'narrow',
  closeOnOutsideClick,
  onClose = closeDialog,
  children,
}: ModalProps): ReactElement {
  // Radix returns the focus only to a trigger of its own, and these dialogs open from anywhere.
  const [opener] = useState(document.activeElement);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" onClick={closeOnOutsideClick ? onClose : undefined} />
        <Dialog.Content
          className={`modal ${shape}`}
          aria-describedby={undefined}
          onInteractOutside={(event) => event.preventDefault()}
          onCloseAutoFocus={() => returnFocus(opener)}
        >
          <Dialog.Title className="modal-title">{title}</Dialog.Title>
          {children}
          <Button className="modal-close" variant="quiet" icon={X} label={common('close')} onClick={onClose} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

interface FormProps extends Pick<ModalProps, 'title' | 'shape' | 'children'> {
  /** The label of the submit button. */
  action: string;
  danger?: boolean;
  ready?: boolean;
  /** Why the form cannot be sent yet. It is shown beside the disabled button. */
  obstacle?: string;
  /** If there are warnings, the first press shows them, and it takes a second on a button labelled `action`. */
  confirm?: { warnings: () => Promise<string[]>; action: string };
  onSubmit: () => Promise<unknown>;
}

/** Closes once `onSubmit` has succeeded; otherwise it stays open and shows the error. */
export function FormDialog({
  title,
  shape,
  action,
  danger,
  ready = true,
  obstacle,
  confirm,
  onSubmit,
  children,
}: FormProps): ReactElement {
  const [shown, setShown] = useState<string[]>([]);
  const isDisabled = !ready || obstacle !== undefined;
  const asking = shown.length > 0 ? confirm : undefined;
  const { submit, busy, problem } = useSubmit(async () => {
    if (isDisabled) return;
    const own = useDialog.getState().dialog;
    const warnings = (await confirm?.warnings()) ?? [];
    setShown(warnings);
    if (warnings.some((warning) => !shown.includes(warning))) return;
    await onSubmit();
    // A slow action may end after its form has made way for another.
    if (useDialog.getState().dialog === own) closeDialog();
  });
  return (
    <Modal title={title} shape={shape}>
      <form onSubmit={submit} onChange={() => setShown([])} noValidate>
        <div className="modal-body">{children}</div>
        <div className="modal-foot">
          <ProblemNotice problem={problem} />
          {shown.length > 0 && (
            <div className="stack tight modal-warnings">
              {shown.map((warning) => (
                <Notice key={warning} tone="warning" text={warning} />
              ))}
            </div>
          )}
          <p className="note grow" role="status">
            {obstacle}
          </p>
          <Button onClick={closeDialog}>{common('cancel')}</Button>
          <Button
            type="submit"
            variant={danger || asking ? 'danger' : 'primary'}
            disabled={isDisabled}
            aria-busy={busy}
          >
            {asking?.action ?? action}
          </Button>
        </div>
      </form>
    </Modal>
  );
}
