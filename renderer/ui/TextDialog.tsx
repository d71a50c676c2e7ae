import { useState, type ReactElement } from 'react';
import { TextField } from './fields.tsx';
import { FormDialog } from './Modal.tsx';

interface Props {
  title: string;
  label: string;
  action: string;
  initial?: string;
  onSubmit: (text: string) => Promise<unknown>;
}

/** Asks for one line of text. */
export function TextDialog({ title, label, action, initial = '', onSubmit }: Props): ReactElement {
  const [text, setText] = useState(initial);
  return (
    <FormDialog title={title} action={action} ready={text.trim() !== ''} onSubmit={() => onSubmit(text.trim())}>
      <TextField label={label} value={text} onChange={setText} />
    </FormDialog>
  );
}
