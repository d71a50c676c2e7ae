import { readFileSync } from 'node:fs';
import type { SavedRule } from '../../../shared/rules.ts';
import { packageFile } from '../../util/package-files.ts';
import { readRuleList } from './rule-list.ts';

const NAMES = ['wiki', 'forum', 'shop', 'share-and-login'];

export function listPresets(): { name: string; rules: SavedRule[] }[] {
  return NAMES.map((name) => {
    const file = packageFile('assets', 'presets', `${name}.txt`);
    const { entries } = readRuleList(readFileSync(file), file);
    return { name, rules: entries.map(({ text, note }) => ({ rule: text, note })) };
  });
}
