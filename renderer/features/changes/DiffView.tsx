import { EyeOff } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { create } from 'zustand';
import type { DiffRow, DiffSpan, PageDiff } from '../../../shared/changes.ts';
import { fieldNames, foldNames } from '../../../shared/text/changes.ts';
import { decodeAndSanitize, sanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { SegmentedControl } from '../../ui/fields.tsx';
import { Notice } from '../../ui/notices.tsx';
import './diff.css';
import { t } from './text.ts';

const ROWS_AT_ONCE = 300;
const LAYOUTS = ['inline', 'sideBySide'] as const;

/** One choice for all differences in the window. */
const useLayout = create<(typeof LAYOUTS)[number]>(() => 'inline');

export function LayoutControl(): ReactElement {
  return (
    <SegmentedControl
      label={t('layout')}
      value={useLayout()}
      choices={LAYOUTS.map((layout) => [layout, t(layout)])}
      onChange={(layout) => useLayout.setState(layout, true)}
    />
  );
}

/** With `only`, the text of that version. */
export function Spans({ spans, only }: { spans: DiffSpan[]; only?: DiffSpan['side'] }): ReactElement {
  return (
    <>
      {spans.map(({ text, side, isAddress, isFolded }, at) => {
        if (only && side && side !== only) return null;
        const Tag = side === 'before' ? 'del' : side ? 'ins' : 'span';
        return (
          <Tag key={at} className={`${isAddress ? 'diff-address' : ''} ${isFolded ? 'diff-folded' : ''}`}>
            {(isAddress ? decodeAndSanitize : sanitize)(text)}
          </Tag>
        );
      })}
    </>
  );
}

interface Props {
  diff: PageDiff;
  /** A new or a gone page has only one version to show. */
  isOneSided?: boolean;
  onPart?: (row: DiffRow) => void;
}

export function DiffView({ diff: { rows, isCut, hasNoText }, isOneSided, onPart }: Props): ReactElement {
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const sides = useLayout() === 'sideBySide' && !isOneSided ? (['before', 'after'] as const) : [undefined];
  return (
    <div className="stack">
      {rows.length > 0 && (
        <div className={`diff ${isOneSided ? 'one-sided' : ''}`}>
          {sides.length > 1 && (
            <div className="diff-row diff-head note">
              <p>{t('before')}</p>
              <p>{t('after')}</p>
              <span className="diff-tools" />
            </div>
          )}
          {rows.slice(0, limit).map((row, at) => (
            <div key={at} className={`diff-row ${row.fold ? 'diff-folded' : ''} ${row.field ? 'diff-field' : ''}`}>
              {sides.map((side) => (
                <p key={side ?? 'both'} dir="auto">
                  {row.fold && side !== 'after' && <span className="tag">{foldNames[row.fold][language()]}</span>}
                  {row.field && <span className="tag">{fieldNames[row.field][language()]}</span>}
                  <Spans spans={row.spans} only={side} />
                </p>
              ))}
              <span className="diff-tools">
                {onPart && !isOneSided && row.parts.length > 0 && (
                  <Button variant="quiet" icon={EyeOff} label={t('part')} onClick={() => onPart(row)} />
                )}
              </span>
            </div>
          ))}
        </div>
      )}
      {rows.length > limit && (
        <Button onClick={() => setLimit(limit + ROWS_AT_ONCE)}>
          {t('moreRows', { count: Math.min(ROWS_AT_ONCE, rows.length - limit) })}
        </Button>
      )}
      {rows.length === 0 && (hasNoText || !isOneSided) && <p className="muted">{t(hasNoText ? 'noText' : 'same')}</p>}
      {isCut && <Notice tone="info" text={t('cut')} />}
    </div>
  );
}
