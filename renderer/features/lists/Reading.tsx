import { TriangleAlert } from 'lucide-react';
import { useId, type ReactElement, type ReactNode } from 'react';
import { leftOutReasons } from '../../../shared/codes/lists.ts';
import { nameColumn, nameEncoding, type ParsedList } from '../../../shared/lists.ts';
import type { Problem } from '../../../shared/problem.ts';
import { common } from '../../text/common.ts';
import { sanitize } from '../../text/sanitize.ts';
import { problemText } from '../../text/sentences.ts';
import { language } from '../../text/translate.ts';
import { RuleText } from '../../ui/UrlLink.tsx';
import { Select, type Choices } from '../../ui/fields.tsx';
import { t } from './text.ts';

const MAX_SHOWN_ENTRIES = 3;
const MAX_SHOWN_PROBLEMS = 3;
/** What Notepad and Excel save in, around the world. */
const ENCODINGS =
  'utf-8 utf-16le utf-16be euc-kr windows-1252 windows-1250 windows-1251 windows-1253 windows-1254 shift_jis gbk big5 macintosh'.split(
    ' ',
  );

export function describeProblems(problems: Problem[]): string {
  const shown = problems.slice(0, MAX_SHOWN_PROBLEMS).map(problemText);
  const rest = problems.length - shown.length;
  return [...shown, ...(rest > 0 ? [common('andMore', { count: rest })] : [])].join('\n');
}

interface ChoiceProps {
  label: string;
  value: string;
  choices: Choices<string>;
  onChange: (value: string) => void;
}

function Choice({ label, ...select }: ChoiceProps): ReactElement {
  const id = useId();
  return (
    <div className="row list-choice">
      <label htmlFor={id} className="muted">
        {label}
      </label>
      <Select id={id} aria-invalid={select.value === ''} {...select} />
    </div>
  );
}

export function ColumnChoice({ list, onChange }: { list: ParsedList; onChange: (column: number) => void }): ReactNode {
  const { columns, column } = list;
  if (columns.length === 0 && column !== null) return null;
  const choices: Choices<string> = [
    ...(column === null ? [['', t('chooseColumn')] as const] : []),
    ...columns.map((_, index) => [String(index + 1), sanitize(nameColumn(columns, index + 1))] as const),
    ['0', t('wholeLines')],
  ];
  return (
    <Choice
      label={t('column')}
      value={String(column ?? '')}
      choices={choices}
      onChange={(next) => onChange(Number(next))}
    />
  );
}

export function EncodingChoice(props: Pick<ChoiceProps, 'value' | 'onChange'>): ReactElement {
  const choices = [...new Set([...ENCODINGS, props.value])].map((name) => [name, nameEncoding(name)] as const);
  return <Choice label={t('encoding')} choices={choices} {...props} />;
}

/** What was read from one source: its first entries, what is doubtful, and every line that is left out. */
export function Reading({ list, hideEntries }: { list: ParsedList; hideEntries?: boolean }): ReactElement {
  const { entries, problems, warnings } = list;
  const others = entries.length - MAX_SHOWN_ENTRIES;
  return (
    <>
      {!hideEntries && entries.length > 0 && (
        <ul className="lines" aria-label={t('firstEntries')}>
          {entries.slice(0, MAX_SHOWN_ENTRIES).map(({ text, note }) => (
            <li key={text}>
              <span className="clip">
                <RuleText rule={text} /> <span className="muted">{sanitize(note)}</span>
              </span>
            </li>
          ))}
          {others > 0 && <li className="note">{common('andMore', { count: others })}</li>}
        </ul>
      )}
      {warnings.length > 0 && (
        <div className="list-warning" role="status">
          <TriangleAlert />
          <p>{describeProblems(warnings)}</p>
        </div>
      )}
      {problems.length > 0 && <p className="note error">{describeProblems(problems)}</p>}
      <LeftOut list={list} />
    </>
  );
}

function LeftOut({ list: { problems, leftOut, leftOutTotal } }: { list: ParsedList }): ReactNode {
  const invalid = problems.filter(({ code }) => code === 'bad-line');
  const rows = [
    ...invalid.map(({ facts: { line, cause, ...facts }, message }) => ({
      line: Number(line),
      text: problemText({ code: String(cause), facts, message }),
      reason: undefined,
    })),
    ...leftOut,
  ].sort((a, b) => a.line - b.line);
  if (rows.length === 0) return null;
  return (
    <details className="list-left-out" open={leftOut.some(({ reason }) => reason === 'empty-cell')}>
      <summary>{t('leftOut', { count: invalid.length + leftOutTotal })}</summary>
      <ul className="lines" tabIndex={0}>
        {rows.map(({ line, text, reason }, index) => (
          <li key={index}>
            <span className="muted list-line">{t('line', { line })}</span>
            <span className={reason ? 'grow clip' : 'grow error'}>{sanitize(text)}</span>
            {reason && (
              <span className={reason === 'empty-cell' ? 'tag warning' : 'tag'}>
                {leftOutReasons[reason][language()]}
              </span>
            )}
          </li>
        ))}
        {leftOutTotal > leftOut.length && (
          <li className="muted">{common('andMore', { count: leftOutTotal - leftOut.length })}</li>
        )}
      </ul>
    </details>
  );
}
