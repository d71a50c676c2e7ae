import { X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { pagePresets, readFilter, type PagePreset } from '../../../shared/page-filters.ts';
import type { PageFilter } from '../../../shared/pages.ts';
import { showDialog } from '../../state/dialogs.ts';
import { Button } from '../../ui/Button.tsx';
import { Select } from '../../ui/fields.tsx';
import { describeFilter, FilterDialog } from './FilterDialog.tsx';
import { presetName, t } from './text.ts';

interface Props {
  filters: PageFilter[];
  onChange: (filters: PageFilter[]) => void;
}

const PRESETS = Object.keys(pagePresets) as PagePreset[];
const filtersOf = (preset: PagePreset): PageFilter[] => pagePresets[preset].map((typed) => readFilter(typed));

/** A preset only fills in filters, which can then be changed like any others. */
export function PresetSelect({ filters, onChange }: Props): ReactElement {
  const matching = PRESETS.find((preset) => JSON.stringify(filtersOf(preset)) === JSON.stringify(filters));
  const value = filters.length === 0 ? 'all' : (matching ?? 'custom');
  return (
    <Select
      aria-label={t('show')}
      value={value}
      choices={[
        ['all', t('all')],
        ...PRESETS.map((preset) => [preset, presetName(preset)] as const),
        ...(value === 'custom' ? [[value, t('custom')] as const] : []),
      ]}
      onChange={(chosen) => chosen !== 'custom' && onChange(chosen === 'all' ? [] : filtersOf(chosen))}
    />
  );
}

export function FilterChips({ filters, onChange }: Props): ReactNode {
  if (filters.length === 0) return null;
  const edit = (filter: PageFilter, at: number): void =>
    showDialog(
      <FilterDialog initial={filter} isNew={false} onApply={(changed) => onChange(filters.with(at, changed))} />,
    );
  return (
    <div className="row wrap">
      {filters.map((filter, at) => (
        <span key={at} className="filter-chip">
          <button type="button" className="clip" title={t('editFilter')} onClick={() => edit(filter, at)}>
            {describeFilter(filter)}
          </button>
          <Button
            variant="quiet"
            icon={X}
            label={t('removeFilter', { what: describeFilter(filter) })}
            onClick={() => onChange(filters.toSpliced(at, 1))}
          />
        </span>
      ))}
      {filters.length > 1 && (
        <Button variant="link" className="accent" onClick={() => onChange([])}>
          {t('clearFilters')}
        </Button>
      )}
    </div>
  );
}
