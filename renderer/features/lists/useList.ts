import { useRef, useState } from 'react';
import type { ListOptions, ParsedList } from '../../../shared/lists.ts';
import { CrawldeckError, toProblem, toReply, type Problem } from '../../../shared/problem.ts';
import { api } from '../../api/client.ts';
import { useCommand } from '../../state/useCommand.ts';
import { useDebounced } from '../../state/useDebounced.ts';
import { toBase64 } from '../../util/files.ts';
import { t } from './text.ts';

type Entries = ParsedList['entries'];

export interface ListFile {
  id: number;
  file: File;
  options: ListOptions;
  /** As last read. Undefined until the first reading is done. */
  list?: ParsedList;
  isReading: boolean;
}

export interface List {
  text: string;
  setText: (text: string) => void;
  /** The typed text at the last check, which lags behind typing. */
  typed: ParsedList | undefined;
  setColumn: (column: ListOptions['column']) => void;
  files: ListFile[];
  addFiles: (files: File[]) => void;
  reread: (file: ListFile, options: ListOptions) => void;
  removeFile: (file: ListFile) => void;
  clear: () => void;
  /** The valid entries of the text and of every file, each once. */
  entries: Entries;
  /** Of the typed text. */
  problems: Problem[];
  empty: boolean;
  /** Why the list cannot be used yet, if a file is the cause. */
  obstacle: string | undefined;
  /** Checks the current text and gives all entries. An invalid typed line throws; a file's are left out. */
  read: () => Promise<Entries>;
}

const NOTHING: ParsedList = {
  entries: [],
  problems: [],
  warnings: [],
  leftOut: [],
  leftOutTotal: 0,
  encoding: null,
  columns: [],
  column: 0,
};

function withoutLineNumber(problem: Problem): Problem {
  const { cause, ...facts } = problem.facts;
  return problem.code === 'bad-line' && typeof cause === 'string' ? { ...problem, code: cause, facts } : problem;
}

function obstacleIn({ file: { name }, list, isReading }: ListFile): string | undefined {
  if (isReading || !list) return t('reading', { name });
  if (list.column === null) return t('needsColumn', { name });
  return list.entries.length === 0 ? t('nothingRead', { name }) : undefined;
}

/** Files from different folders may share a name. */
const isSameFile = (a: File, b: File): boolean =>
  a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;

/** A list of roots or rules, typed and from files, which the service checks as it is typed. */
export function useList(command: 'readRoots' | 'readRules'): List {
  const [text, setText] = useState('');
  const [column, setColumn] = useState<ListOptions['column']>();
  const [files, setFiles] = useState<ListFile[]>([]);
  const lastId = useRef(0);
  const sourceOf = (typed: string): (ListOptions & { text: string; name: string }) | null =>
    typed.trim() ? { text: typed, name: t('typed'), column } : null;
  const source = sourceOf(text);
  const typed = useCommand(command, sourceOf(useDebounced(text, 300)));
  // "Line 1 of the list:" says nothing when only one line was typed.
  const simplify = (problem: Problem): Problem => (text.trim().includes('\n') ? problem : withoutLineNumber(problem));
  const withFiles = (entries: Entries = []): Entries => {
    const all = [...entries, ...files.flatMap(({ list }) => list?.entries ?? [])];
    const seen = new Set<string>();
    return all.filter(({ text: entry }) => !seen.has(entry) && seen.add(entry));
  };

  async function readFile({ id, file }: ListFile, options: ListOptions): Promise<void> {
    const reply = await toReply(async () =>
      api[command]({ ...options, base64: await toBase64(file), name: file.name }),
    );
    const list = reply.ok ? reply.value : { ...NOTHING, problems: [reply.problem] };
    // An answer to an earlier choice of column or encoding is dropped.
    const isCurrent = (each: ListFile): boolean => each.id === id && each.options === options;
    setFiles((all) => all.map((each) => (isCurrent(each) ? { ...each, list, isReading: false } : each)));
  }

  return {
    text,
    setText(next) {
      setText(next);
      // A column that was chosen for a pasted table must not cut up what replaces the table.
      if (next.split('\n', 1)[0] !== text.split('\n', 1)[0]) setColumn(undefined);
    },
    typed: typed.data,
    setColumn,
    files,
    addFiles(chosen) {
      const added = chosen.map((file) => ({ id: ++lastId.current, file, options: {}, isReading: true }));
      setFiles((all) => [...all.filter((each) => !chosen.some((file) => isSameFile(file, each.file))), ...added]);
      for (const each of added) void readFile(each, each.options);
    },
    reread(file, options) {
      setFiles((all) => all.map((each) => (each.id === file.id ? { ...each, options, isReading: true } : each)));
      void readFile(file, options);
    },
    removeFile: ({ id }) => setFiles((all) => all.filter((each) => each.id !== id)),
    clear() {
      setText('');
      setColumn(undefined);
      setFiles([]);
    },
    entries: withFiles(typed.data?.entries),
    problems: typed.error ? [toProblem(typed.error)] : (typed.data?.problems ?? []).map(simplify),
    empty: !source && files.length === 0,
    obstacle: files.map(obstacleIn).find(Boolean),
    async read() {
      const { entries, problems } = source ? await api[command](source) : NOTHING;
      if (problems[0]) throw CrawldeckError.from(simplify(problems[0]));
      return withFiles(entries);
    },
  };
}
