import type { z } from 'zod';
import type { CrawlSettings, SettingsChange } from '../../../shared/settings.ts';
import { readSize, writeSize } from '../../../shared/sizes.ts';
import type { Setting } from './catalogue.ts';
import { t } from './text.ts';

/** The text in a field, or the state of a checkbox. */
export type FieldValue = string | boolean;
/** The fields that were edited, keyed by `idOf`. */
export type Draft = Record<string, FieldValue>;

export const idOf = ({ group, key }: Setting): string => `${group}.${key}`;

function savedValue({ group, key }: Setting, saved: CrawlSettings): unknown {
  return (group === 'traps' ? saved.traps : saved)[key as never];
}

export function textOf({ kind }: Setting, value: unknown): string {
  if (kind === 'size' && typeof value === 'number') return writeSize(value);
  return Array.isArray(value) ? value.join('\n') : String(value ?? '');
}

export function fieldValue(setting: Setting, saved: CrawlSettings, draft: Draft): FieldValue {
  const value = savedValue(setting, saved);
  return draft[idOf(setting)] ?? (typeof value === 'boolean' ? value : textOf(setting, value));
}

/** An empty field stands for the default. */
function valueOf({ kind }: Setting, input: FieldValue): unknown {
  if (typeof input === 'boolean') return input;
  const text = input.trim();
  if (text === '') return undefined;
  if (kind === 'list') return text.split(/\s*\n\s*/);
  const ungrouped = /^[1-9]\d{0,2}(,\d{3})+$/.test(text) ? text.replaceAll(',', '') : text;
  if (kind === 'size') return readSize(ungrouped) ?? NaN;
  return kind === 'number' ? Number(ungrouped) : text;
}

function describeIssue(issue: z.core.$ZodIssue | undefined, { kind, key }: Setting): string {
  if (kind !== 'number' && kind !== 'size') return t(key === 'from' ? 'notEmail' : 'notAscii');
  if (issue?.code === 'too_small') return t('atLeast', { limit: Number(issue.minimum) });
  if (issue?.code === 'too_big') return t('atMost', { limit: Number(issue.maximum) });
  if (kind === 'size') return t('notASize');
  return t(issue?.code === 'invalid_type' && issue.expected === 'int' ? 'notWhole' : 'notANumber');
}

export interface ParsedDraft {
  /** Only what differs from the saved settings. */
  change: SettingsChange;
  errors: Record<string, string>;
}

export function parseDraft(settings: Setting[], saved: CrawlSettings, draft: Draft): ParsedDraft {
  const plain: Record<string, unknown> = {};
  const traps: Record<string, unknown> = {};
  const errors: ParsedDraft['errors'] = {};
  for (const setting of settings) {
    const input = draft[idOf(setting)];
    if (input === undefined) continue;
    const { success, data, error } = setting.schema.safeParse(valueOf(setting, input));
    if (!success) errors[idOf(setting)] = describeIssue(error.issues[0], setting);
    else if (JSON.stringify(data) !== JSON.stringify(savedValue(setting, saved))) {
      (setting.group === 'traps' ? traps : plain)[setting.key] = data;
    }
  }
  return { change: Object.keys(traps).length > 0 ? { ...plain, traps } : plain, errors };
}
