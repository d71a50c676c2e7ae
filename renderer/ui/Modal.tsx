import { X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useState, type ReactElement, type ReactNode } from 'react';
import { closeDialog } from '../state/dialogs.ts';
import { useSubmit } from '../state/useSubmit.ts';
import { common } from '../text/common.ts';
import { Button } from './Button.tsx';
import { ProblemNotice } from './notices.tsx';
import './modal.css';

interface ModalProps {
  title: string;
  shape?: 'narrow' | 'wide' | 'full' | 'sheet';
  /** A click beside it closes it. Not for forms, where that would lose what was typed. */
  light?: boolean;
  onClose?: () => void;
  children: ReactNode;
}

/** What opened a dialog may be gone by the time it closes; then the screen takes the focus. */
function returnFocus(opener: Element | null): void {
  const usable = opener instanceof HTMLElement && opener.isConnected && opener !== document.body;
  (usable ? opener : document.querySelector<HTMLElement>('.page'))?.focus();
}

export function Modal({ title, shape = 'narrow', light, onClose = closeDialog, children }: ModalProps): ReactElement {
  // Radix returns the focus only to a trigger of its own, and these dialogs open from anywhere.
  const [opener] = useState(document.activeElement);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" onClick={light ? onClose : undefined} />
        <Dialog.Content
          className={`modal ${shape}`}
          aria-describedby={undefined}
          onInteractOutside={(event) => event.preventDefault()}
          onCloseAutoFocus={() => returnFocus(opener)}
        >
          <Dialog.Title className="modal-title">{title}</Dialog.Title>
          {children}
          <Button className="modal-close" look="quiet" icon={X} label={common('close')} onClick={onClose} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

interface FormProps extends Pick<ModalProps, 'title' | 'shape' | 'children'> {
  /** The words on the button that sends the form. */
  action: string;
  danger?: boolean;
  ready?: boolean;
  onSubmit: () => Promise<unknown>;
}

/** Closes once `onSubmit` has succeeded; otherwise it stays, and says why. */
export function FormDialog({
  title,
  shape,
  action,
  danger,
  ready = true,
  onSubmit,
  children,
}: FormProps): ReactElement {
  const { submit, busy, problem } = useSubmit(() => onSubmit().then(closeDialog));
  return (
    <Modal title={title} shape={shape}>
      <form onSubmit={submit} noValidate>
        <div className="modal-body">{children}</div>
        <div className="modal-foot">
          <ProblemNotice problem={problem} />
          <Button onClick={closeDialog}>{common('cancel')}</Button>
          <Button type="submit" look={danger ? 'danger' : 'primary'} disabled={!ready} aria-busy={busy}>
            {action}
          </Button>
        </div>
      </form>
    </Modal>
  );
}
