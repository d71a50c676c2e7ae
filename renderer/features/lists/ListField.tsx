import { FileText, FileUp, X } from 'lucide-react';
import { useRef, type DragEvent, type KeyboardEvent, type ReactElement } from 'react';
import { sanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Field, TextArea } from '../../ui/fields.tsx';
import { ColumnChoice, describeProblems, EncodingChoice, Reading } from './Reading.tsx';
import { t } from './text.ts';
import type { List, ListFile } from './useList.ts';
import './lists.css';

/** Enter starts a new line. With Ctrl or Cmd it presses the form's button, which does nothing while disabled. */
function submitIfCtrlEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.querySelector<HTMLElement>('[type=submit]')?.click();
}

interface Props {
  list: List;
  label: string;
  hint: string;
  placeholder: string;
  /** For a form that lists the entries itself. */
  hideEntries?: boolean;
}

export function ListField({ list, label, hint, placeholder, hideEntries }: Props): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const { typed, problems } = list;
  const onDrop = ({ dataTransfer }: DragEvent): void => list.addFiles([...dataTransfer.files]);
  // Plain lines speak for themselves. A pasted table, a bullet, a remark or a pattern does not.
  const isPlain = typed?.column === 0 && typed.leftOutTotal === 0 && !/[,;|{]|\S[ \t]+\S/.test(list.text);
  return (
    <div className="stack tight list-field" onDrop={onDrop}>
      <Field label={label} hint={hint} error={problems.length > 0 ? describeProblems(problems) : undefined}>
        {(control) => (
          <TextArea
            {...control}
            placeholder={placeholder}
            value={list.text}
            onChange={list.setText}
            onKeyDown={submitIfCtrlEnter}
          />
        )}
      </Field>
      <Button className="list-picker" variant="quiet" icon={FileUp} onClick={() => picker.current?.click()}>
        {t('chooseFile')}
      </Button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          list.addFiles([...(target.files ?? [])]);
          target.value = '';
        }}
      />
      {typed && (typed.warnings.length > 0 || !isPlain) && (
        <section className="list-reading" aria-label={t('typedTitle')}>
          <div className="row wrap">
            <strong>{t('typedTitle')}</strong>
            <span className="muted grow">{t('entries', { count: typed.entries.length })}</span>
            <ColumnChoice list={typed} onChange={list.setColumn} />
          </div>
          <Reading list={{ ...typed, problems: [] }} hideEntries={hideEntries} />
        </section>
      )}
      {list.files.map((file) => (
        <FileCard key={file.id} file={file} list={list} hideEntries={hideEntries} />
      ))}
    </div>
  );
}

function FileCard({ file, list, hideEntries }: Pick<Props, 'list' | 'hideEntries'> & { file: ListFile }): ReactElement {
  const { list: read, options } = file;
  const { name } = file.file;
  return (
    <section className="list-reading" aria-label={sanitize(name)} aria-busy={file.isReading}>
      <div className="row">
        <FileText />
        <strong className="clip">{sanitize(name)}</strong>
        <span className="muted list-count">{read && t('entries', { count: read.entries.length })}</span>
        <Button variant="quiet" icon={X} label={t('dropFile', { name })} onClick={() => list.removeFile(file)} />
      </div>
      {read && (
        <>
          <div className="row wrap">
            <ColumnChoice list={read} onChange={(column) => list.reread(file, { ...options, column })} />
            <EncodingChoice
              value={read.encoding ?? options.encoding ?? 'utf-8'}
              onChange={(encoding) => list.reread(file, { ...options, encoding })}
            />
          </div>
          <Reading list={read} hideEntries={hideEntries} />
        </>
      )}
    </section>
  );
}
