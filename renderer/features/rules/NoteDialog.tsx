import { useState, type ReactElement } from 'react';
import type { RuleRow } from '../../../shared/rules.ts';
import { FormDialog } from '../../ui/Modal.tsx';
import { RuleText } from '../../ui/UrlLink.tsx';
import { TextField } from '../../ui/fields.tsx';
import { editNote } from './actions.ts';
import { t } from './text.ts';

export function NoteDialog({ crawl, row }: { crawl: string; row: RuleRow }): ReactElement {
  const [note, setNote] = useState(row.note);
  return (
    <FormDialog title={t('editNoteTitle')} action={t('save')} onSubmit={() => editNote(crawl, row, note.trim())}>
      <p className="clip">
        <RuleText rule={row.rule} />
      </p>
      <TextField label={t('note')} value={note} onChange={setNote} />
    </FormDialog>
  );
}
