import { useState, type ReactElement } from 'react';
import { exampleFor, faultOf, takesValue, testsFor, valuesOf } from '../../../shared/page-filters.ts';
import { columnKinds, PageColumn, type FilterTest, type PageFilter } from '../../../shared/pages.ts';
import { Change } from '../../../shared/urls.ts';
import { changeName, stateName } from '../../text/common.ts';
import { FormDialog } from '../../ui/Modal.tsx';
import { Checkbox, Field, Select, TextField, type Choices } from '../../ui/fields.tsx';
import { orderedStates } from '../../ui/states.tsx';
import { columnName, conditionName, t } from './text.ts';

type Condition = Exclude<Parameters<typeof conditionName>[0], 'filter' | 'filterIs'>;

const HAVE_OPPOSITES: FilterTest[] = ['contains', 'is', 'empty', 'repeated'];
const conditionOf = ({ test, not }: PageFilter): Condition => (not ? `not-${test}` : test) as Condition;

/** For the columns that have only a few values. */
function choicesOf(column: PageColumn): Choices<string> | undefined {
  if (column === 'state') return orderedStates.map((state) => [state, stateName(state)]);
  return column === 'change' ? Change.options.map((change) => [change, changeName(change)]) : undefined;
}

const conditionsFor = (column: PageColumn): Condition[] =>
  testsFor(column)
    .filter((test) => !choicesOf(column) || test === 'is' || test === 'empty')
    .flatMap((test) => (HAVE_OPPOSITES.includes(test) ? [test, `not-${test}` as Condition] : test));

export function describeFilter(filter: PageFilter): string {
  const names = new Map(choicesOf(filter.column));
  const values = takesValue(filter.test) ? valuesOf(filter).map((value) => names.get(value) ?? value) : [];
  const [column, condition] = [columnName(filter.column), conditionName(conditionOf(filter))];
  const form = conditionOf(filter) === 'is' ? 'filterIs' : 'filter';
  return conditionName(form, { column, condition, value: values.join(', ') }).trim();
}

export function newFilter(column: PageColumn): PageFilter {
  const kind = columnKinds[column];
  const test = choicesOf(column) || kind === 'status' ? 'is' : exampleFor(column) ? 'atLeast' : 'contains';
  return { column, test, value: '', not: false };
}

function hintFor({ column, test }: PageFilter): string {
  const [one, other] = exampleFor(column)?.split(' or ') ?? [];
  const example = one && `${t('example', { example: other ? t('orExample', { one, other }) : one })}.`;
  const isList = test === 'is' && !['text', 'address'].includes(columnKinds[column]);
  return [example, test === 'contains' && t('wildcard'), isList && t('several')].filter(Boolean).join(' ');
}

interface Props {
  initial: PageFilter;
  isNew: boolean;
  onApply: (filter: PageFilter) => void;
}

export function FilterDialog({ initial, isNew, onApply }: Props): ReactElement {
  const [filter, setFilter] = useState(initial);
  const { column, test, value } = filter;
  const choices = choicesOf(column);
  const ticked = value.split(',').filter(Boolean);
  const tick = (choice: string, on: boolean): void =>
    setFilter({ ...filter, value: (on ? [...ticked, choice] : ticked.filter((each) => each !== choice)).join() });
  const setCondition = (condition: Condition): void =>
    setFilter({ ...filter, test: condition.replace('not-', '') as FilterTest, not: condition.startsWith('not-') });

  return (
    <FormDialog
      title={t(isNew ? 'addFilter' : 'editFilter')}
      action={t('apply')}
      ready={!faultOf(filter)}
      onSubmit={async () => onApply(filter)}
    >
      <div className="filter-fields">
        <Field label={t('column')}>
          {(control) => (
            <Select
              {...control}
              value={column}
              choices={PageColumn.options.map((name) => [name, columnName(name)])}
              onChange={(name) => setFilter(newFilter(name))}
            />
          )}
        </Field>
        <Field label={t('condition')}>
          {(control) => (
            <Select
              {...control}
              value={conditionOf(filter)}
              choices={conditionsFor(column).map((each) => [each, conditionName(each)])}
              onChange={setCondition}
            />
          )}
        </Field>
      </div>
      {test === 'repeated' && <p className="note">{t('amongShown')}</p>}
      {takesValue(test) &&
        (choices ? (
          <div className="filter-fields" role="group" aria-label={t('value')}>
            {choices.map(([choice, label]) => (
              <Checkbox
                key={choice}
                label={label}
                value={ticked.includes(choice)}
                onChange={(on) => tick(choice, on)}
              />
            ))}
          </div>
        ) : (
          <TextField
            label={t('value')}
            hint={hintFor(filter)}
            value={value}
            autoFocus
            onChange={(typed) => setFilter({ ...filter, value: typed })}
          />
        ))}
    </FormDialog>
  );
}
