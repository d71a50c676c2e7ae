import { Check, Columns3, RotateCcw } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactElement } from 'react';
import { PageColumn } from '../../../shared/pages.ts';
import { Button } from '../../ui/Button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../ui/Menu.tsx';
import { saveColumns, withColumn, type ShownColumn } from './layout.ts';
import { columnName, t } from './text.ts';

export function ColumnMenu({ columns }: { columns: ShownColumn[] }): ReactElement {
  return (
    <Menu trigger={<Button icon={Columns3}>{t('columns')}</Button>}>
      <div className="column-choices">
        {PageColumn.exclude(['url']).options.map((name) => (
          <DropdownMenu.CheckboxItem
            key={name}
            className="menu-item"
            checked={columns.some((column) => column.name === name)}
            // The menu stays open, since one seldom changes a single column.
            onSelect={(event) => event.preventDefault()}
            onCheckedChange={(on) =>
              saveColumns(on ? withColumn(columns, name) : columns.filter((column) => column.name !== name))
            }
          >
            <Check />
            {columnName(name)}
          </DropdownMenu.CheckboxItem>
        ))}
      </div>
      <MenuSeparator />
      <MenuItem icon={RotateCcw} label={t('resetColumns')} onSelect={() => saveColumns(null)} />
    </Menu>
  );
}
