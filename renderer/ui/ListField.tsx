import { FileText, FileUp, X } from 'lucide-react';
import { useRef, useState, type DragEvent, type KeyboardEvent, type ReactElement } from 'react';
import { CrawldeckError, toProblem, toReply, type Problem } from '../../shared/problem.ts';
import type { ParsedList } from '../../shared/rules.ts';
import { api } from '../api/client.ts';
import { useCommand } from '../state/useCommand.ts';
import { useDebounced } from '../state/useDebounced.ts';
import { common } from '../text/common.ts';
import { sanitize } from '../text/sanitize.ts';
import { problemText } from '../text/sentences.ts';
import { defineText } from '../text/translate.ts';
import { Button } from './Button.tsx';
import { Field, TextArea } from './fields.tsx';

/** Checked before reading, so that a huge file dropped by mistake does not fill the window's memory. */
export const MAX_LIST_FILE_BYTES = 32 * 2 ** 20;
const MAX_SHOWN_PROBLEMS = 3;

const t = defineText('list', {
  chooseFile: { en: 'From a file…', ko: '파일에서…' },
  typed: { en: 'the list', ko: '목록' },
  entries: { en: ['{{count}} entry', '{{count}} entries'], ko: '{{count}}개 항목' },
  dropFile: { en: 'Leave out {{name}}', ko: '{{name}} 빼기' },
  leftOut: {
    en: ['{{count}} line of the file is left out.', '{{count}} lines of the file are left out.'],
    ko: '파일에서 {{count}}줄은 제외됩니다.',
  },
});

type Entries = ParsedList['entries'];

export interface List {
  text: string;
  setText: (text: string) => void;
  file: (ParsedList & { name: string }) | null;
  setFile: (file: File | null) => Promise<void>;
  /** The valid entries at the last check, which lags behind typing. */
  entries: Entries;
  problems: Problem[];
  empty: boolean;
  /** Checks the current text and gives all entries. An invalid typed line throws; a file's are left out. */
  read: () => Promise<Entries>;
}

function toBase64(file: File): Promise<string> {
  if (file.size > MAX_LIST_FILE_BYTES) {
    throw new CrawldeckError('file-too-large', { file: file.name, maxBytes: MAX_LIST_FILE_BYTES });
  }
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^data:[^,]*,?/, ''));
    reader.onerror = () =>
      reject(new CrawldeckError('file-unreadable', { file: file.name, detail: String(reader.error?.message) }));
    reader.readAsDataURL(file);
  });
}

function withoutLineNumber(problem: Problem): Problem {
  const { cause, ...facts } = problem.facts;
  return problem.code === 'bad-line' && typeof cause === 'string' ? { ...problem, code: cause, facts } : problem;
}

function sourceOf(text: string): { text: string; name: string } | null {
  return text.trim() ? { text, name: t('typed') } : null;
}

/** A list of roots or rules, typed or from a file, which the service checks as it is typed. */
export function useList(command: 'readRoots' | 'readRules'): List {
  const [text, setText] = useState('');
  const [file, setFileEntries] = useState<List['file']>(null);
  const source = sourceOf(text);
  const typed = useCommand(command, sourceOf(useDebounced(text, 300)));
  // "Line 1 of the list:" says nothing when only one line was typed.
  const simplify = (problem: Problem): Problem => (text.trim().includes('\n') ? problem : withoutLineNumber(problem));
  return {
    text,
    setText,
    file,
    async setFile(chosen) {
      if (!chosen) return setFileEntries(null);
      const { name } = chosen;
      const reply = await toReply(async () => api[command]({ base64: await toBase64(chosen), name }));
      setFileEntries({ name, ...(reply.ok ? reply.value : { entries: [], problems: [reply.problem] }) });
    },
    entries: [...(typed.data?.entries ?? []), ...(file?.entries ?? [])],
    problems: typed.error ? [toProblem(typed.error)] : (typed.data?.problems ?? []).map(simplify),
    empty: !source && !file?.entries.length,
    async read() {
      const { entries, problems } = source ? await api[command](source) : { entries: [], problems: [] };
      if (problems[0]) throw CrawldeckError.from(simplify(problems[0]));
      return [...entries, ...(file?.entries ?? [])];
    },
  };
}

function describeProblems(problems: Problem[]): string {
  const shown = problems.slice(0, MAX_SHOWN_PROBLEMS).map(problemText);
  const rest = problems.length - shown.length;
  return [...shown, ...(rest > 0 ? [common('andMore', { count: rest })] : [])].join('\n');
}

/** Enter submits the form, as in a one-line field; Shift+Enter starts a new line. */
function submitIfEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

interface Props {
  list: List;
  label: string;
  hint: string;
  placeholder: string;
  submitOnEnter?: boolean;
}

export function ListField({ list, label, hint, placeholder, submitOnEnter }: Props): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const { file, problems } = list;
  const onDrop = ({ dataTransfer }: DragEvent): void => {
    if (dataTransfer.files[0]) void list.setFile(dataTransfer.files[0]);
  };
  return (
    <div className="stack tight list-field" onDrop={onDrop}>
      <Field label={label} hint={hint} error={problems.length > 0 ? describeProblems(problems) : undefined}>
        {(control) => (
          <TextArea
            {...control}
            placeholder={placeholder}
            value={list.text}
            onChange={list.setText}
            onKeyDown={submitOnEnter ? submitIfEnter : undefined}
          />
        )}
      </Field>
      <Button className="list-picker" variant="quiet" icon={FileUp} onClick={() => picker.current?.click()}>
        {t('chooseFile')}
      </Button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => void list.setFile(target.files?.[0] ?? null).then(() => (target.value = ''))}
      />
      {file && (
        <div className="row">
          <FileText />
          <strong className="clip">{sanitize(file.name)}</strong>
          <span className="muted">{t('entries', { count: file.entries.length })}</span>
          <Button
            variant="quiet"
            icon={X}
            label={t('dropFile', { name: file.name })}
            onClick={() => list.setFile(null)}
          />
        </div>
      )}
      {file && file.problems.length > 0 && (
        <p className="note error">
          {file.entries.length > 0 && `${t('leftOut', { count: file.problems.length })}\n`}
          {describeProblems(file.problems)}
        </p>
      )}
    </div>
  );
}
