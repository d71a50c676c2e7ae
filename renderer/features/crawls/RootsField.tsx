import type { ReactElement } from 'react';
import { ListField } from '../lists/ListField.tsx';
import type { List } from '../lists/useList.ts';
import { t } from './text.ts';

export function RootsField({ list, label }: { list: List; label: string }): ReactElement {
  const { entries } = list;
  const [first] = entries;
  const hint = !first
    ? t('rootsHint')
    : entries.length > 1
      ? t('manyRoots', { count: entries.length })
      : t('oneRoot', { url: first.text });
  return <ListField list={list} label={label} hint={hint} placeholder="https://example.org/" />;
}
