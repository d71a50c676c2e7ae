import { X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useState, type ReactElement, type ReactNode } from 'react';
import { closeDialog, useDialog } from '../state/dialogs.ts';
import { useSubmit } from '../state/useSubmit.ts';
import { common } from '../text/common.ts';
import { Button } from './Button.tsx';
import { ProblemNotice } from './notices.tsx';
import './modal.css';

interface ModalProps {
  title: string;
  shape?: 'narrow' | 'wide' | 'full' | 'sheet';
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
  onSubmit: () => Promise<unknown>;
}

/** Closes once `onSubmit` has succeeded; otherwise it stays open and shows the error. */
export function FormDialog({
  title,
  shape,
  action,
  danger,
  ready = true,
  onSubmit,
  children,
}: FormProps): ReactElement {
  const { submit, busy, problem } = useSubmit(async () => {
    const own = useDialog.getState().dialog;
    await onSubmit();
    // A slow action may end after its form has made way for another.
    if (useDialog.getState().dialog === own) closeDialog();
  });
  return (
    <Modal title={title} shape={shape}>
      <form onSubmit={submit} noValidate>
        <div className="modal-body">{children}</div>
        <div className="modal-foot">
          <ProblemNotice problem={problem} />
          <Button onClick={closeDialog}>{common('cancel')}</Button>
          <Button type="submit" variant={danger ? 'danger' : 'primary'} disabled={!ready} aria-busy={busy}>
            {action}
          </Button>
        </div>
      </form>
    </Modal>
  );
}
