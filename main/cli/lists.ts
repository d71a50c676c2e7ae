import { Option } from 'commander';
import { leftOutReasons } from '../../shared/codes/lists.ts';
import type { Dispatch, Service } from '../../shared/commands.ts';
import { LeftOutReason, nameColumn, nameEncoding, type ListOptions, type ParsedList } from '../../shared/lists.ts';
import { CrawldeckError, type Problem } from '../../shared/problem.ts';
import type { SavedRule } from '../../shared/rules.ts';
import { readInputFile } from './files.ts';
import { count, tell } from './output.ts';

const MAX_LISTED_LINES = 10;
const MAX_SHOWN_ENTRIES = 3;

type Options = ListOptions & { quiet?: boolean };

/** For an option that may be given several times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function listOptions(which: string): Option[] {
  return [
    new Option('--column <name>', `which column of ${which}: a heading, a number, or 0 for whole lines`),
    new Option('--encoding <name>', "that file's encoding, such as utf-8, cp949 or windows-1252"),
  ];
}

function tellWarnings(warnings: Problem[] = []): void {
  for (const { message } of warnings.slice(0, MAX_LISTED_LINES)) tell(`Warning: ${message}`);
  if (warnings.length > MAX_LISTED_LINES) tell(`And ${count(warnings.length - MAX_LISTED_LINES, 'more warning')}.`);
}

/** Prints the warnings of every answer. A list's come later, after what was read. */
export function tellingWarnings(dispatch: Dispatch): Dispatch {
  return async (name, input) => {
    const answer = await dispatch(name, input);
    if (name !== 'readRoots' && name !== 'readRules') tellWarnings((answer as { warnings?: Problem[] }).warnings);
    return answer;
  };
}

function lineNumbers(lines: unknown[], max = MAX_LISTED_LINES): string {
  const more = lines.length > max ? ' and more' : '';
  return `line${lines.length > 1 ? 's' : ''} ${lines.slice(0, max).join(', ')}${more}`;
}

/** Says how the file was read. What may be a loss is said under --quiet too. */
function tellReading(list: ParsedList, name: string, noun: string, { quiet }: Options): void {
  const { entries, columns, column, encoding, leftOut } = list;
  if (!quiet) {
    const how = [
      encoding && nameEncoding(encoding),
      column && columns.length > 0 && `column ${nameColumn(columns, column)}`,
    ];
    tell(`Read ${count(entries.length, noun)} from ${name}: ${how.filter(Boolean).join(', ')}.`);
    for (const { text } of entries.slice(0, MAX_SHOWN_ENTRIES)) tell(`  ${text}`);
    if (entries.length > MAX_SHOWN_ENTRIES)
      tell(`  and ${(entries.length - MAX_SHOWN_ENTRIES).toLocaleString('en')} more`);
  }
  for (const reason of LeftOutReason.options) {
    const lines = [...new Set(leftOut.filter((each) => each.reason === reason).map(({ line }) => line))];
    const isLoss = reason === 'empty-cell';
    if (lines.length > 0 && (isLoss || !quiet))
      tell(`Left out of ${name} (${leftOutReasons[reason].en}): ${lineNumbers(lines, isLoss ? Infinity : undefined)}.`);
  }
  if (list.leftOutTotal > leftOut.length)
    tell(`And ${count(list.leftOutTotal - leftOut.length, 'more line')} left out.`);
  tellWarnings(list.warnings);
}

/** A list is used whole or not at all: half a blacklist would let through what the operator meant to keep out. */
function refuseBadLines({ problems: [first, ...others], warnings, columns, column }: ParsedList): void {
  if (!first) return;
  tellWarnings(warnings);
  const error = CrawldeckError.from(first);
  if (others.length > 0) error.message += ` (Also ${lineNumbers(others.map(({ facts }) => facts.line))}.)`;
  if (column && columns.length > 0) error.message += ` Column ${nameColumn(columns, column)} was read.`;
  throw error;
}

/** The entries of all the files. */
async function readLists(
  read: Service['readRoots'],
  noun: string,
  files: string[],
  options: Options,
): Promise<ParsedList['entries']> {
  const { column, encoding } = options;
  const lists: ParsedList[] = [];
  for (const file of files) {
    const source = await readInputFile(file);
    const list = await read({ ...source, column, encoding });
    refuseBadLines(list);
    tellReading(list, source.name, noun, options);
    lists.push(list);
  }
  return lists.flatMap(({ entries }) => entries);
}

export async function rootsOf(service: Service, files: string[], options: Options): Promise<string[]> {
  return (await readLists(service.readRoots, 'root', files, options)).map(({ text }) => text);
}

/** The rules of files and of presets. */
export async function rulesOf(
  service: Service,
  files: string[],
  presetNames: string[],
  options: Options,
): Promise<SavedRule[]> {
  const entries = await readLists(service.readRules, 'rule', files, options);
  const presets = presetNames.length > 0 ? await service.listPresets({}) : [];
  const preset = (text: string): SavedRule[] => {
    const found = presets.find(({ name }) => name === text);
    if (!found) throw new CrawldeckError('no-such-preset', { text, names: presets.map(({ name }) => name).join(', ') });
    return found.rules;
  };
  return [...entries.map(({ text, note }) => ({ rule: text, note })), ...presetNames.flatMap(preset)];
}
