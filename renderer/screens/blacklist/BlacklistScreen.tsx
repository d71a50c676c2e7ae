import { IgnoreDialog, unignore } from '../../features/parameters/IgnoreDialog.tsx';
import { t as parametersText } from '../../features/parameters/text.ts';
import { Ban, Download, Pencil, Plus, Upload, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { RuleRow, SavedRule } from '../../../shared/rules.ts';
import { exportToFile } from '../../features/export/actions.ts';
import { BlockDialog } from '../../features/rules/BlockDialog.tsx';
import { NoteDialog } from '../../features/rules/NoteDialog.tsx';
import { release, removeRule, unallow } from '../../features/rules/actions.ts';
import { ImportDialog, PresetMenu } from '../../features/rules/import-dialogs.tsx';
import { t as rulesText } from '../../features/rules/text.ts';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { useCommand } from '../../state/useCommand.ts';
import { common } from '../../text/common.ts';
import { formatCount, formatDateTime } from '../../text/format.ts';
import { decodeAndSanitize, sanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Clipped, Table, type Column } from '../../ui/Table.tsx';
import { RuleText } from '../../ui/UrlLink.tsx';
import { FilterInput } from '../../ui/fields.tsx';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { t } from './text.ts';
import './blacklist.css';

function ruleColumns<Row extends SavedRule>(
  remove: (row: Row) => Promise<unknown>,
  ...between: Column<Row>[]
): Column<Row>[] {
  return [
    { title: rulesText('rule'), cell: ({ rule }) => <RuleText rule={rule} /> },
    ...between,
    {
      title: common('actions'),
      kind: 'actions',
      width: 44,
      cell: (row) => (
        <Button
          variant="quiet"
          icon={X}
          label={t('removeRule', { rule: row.rule })}
          onClick={() => runAction(() => remove(row))}
        />
      ),
    },
  ];
}

export function BlacklistScreen(): ReactElement {
  const crawl = useCrawlId();
  const rules = useCommand('listRules', { crawl }, { pollMs: 2000 });
  return (
    <Loaded query={rules}>
      {({ blacklist, allowed, held, ignored }) => (
        <div className="screen blacklist-screen">
          <Blacklist rules={blacklist} />
          <RuleList
            title={t('allowed')}
            hint={t('noneAllowed')}
            rules={allowed}
            remove={(rule) => unallow(crawl, rule)}
          />
          <RuleList title={t('held')} hint={t('noneHeld')} rules={held} remove={(rule) => release(crawl, rule)} />
          <RuleList
            title={parametersText('list')}
            hint={parametersText('none')}
            rules={ignored}
            remove={(rule) => unignore(crawl, rule)}
            tools={
              <Button
                variant="quiet"
                icon={Plus}
                label={parametersText('add')}
                onClick={() => showDialog(<IgnoreDialog crawl={crawl} />)}
              />
            }
          />
        </div>
      )}
    </Loaded>
  );
}

function Blacklist({ rules }: { rules: RuleRow[] }): ReactElement {
  const crawl = useCrawlId();
  const [filter, setFilter] = useState('');
  const wanted = filter.trim().toLowerCase();
  const columns = ruleColumns<RuleRow>(
    (row) => removeRule(crawl, row),
    { title: rulesText('note'), width: '22%', cell: (row) => <Note row={row} /> },
    { title: rulesText('reach'), width: 90, cell: ({ reach }) => rulesText(reach) },
    {
      title: t('added'),
      width: 160,
      cell: ({ addedAt }) => addedAt && <Clipped muted text={formatDateTime(addedAt)} />,
    },
    { title: t('hits'), width: 72, kind: 'number', cell: ({ hits }) => formatCount(hits) },
  );
  const tools = (
    <>
      <FilterInput label={t('filter')} value={filter} onChange={setFilter} />
      <PresetMenu />
      <Button icon={Upload} onClick={() => showDialog(<ImportDialog crawl={crawl} />)}>
        {rulesText('import')}
      </Button>
      <Button
        icon={Download}
        disabled={rules.length === 0}
        onClick={() => runAction(() => exportToFile({ crawl, what: 'rules', format: 'jsonl' }))}
      >
        {common('export')}
      </Button>
      <Button variant="primary" icon={Plus} onClick={() => showDialog(<BlockDialog crawl={crawl} />)}>
        {t('addRule')}
      </Button>
    </>
  );
  return (
    <Panel title={t('blacklist')} tools={tools}>
      <Table
        label={t('blacklist')}
        columns={columns}
        rows={
          wanted
            ? rules.filter(({ rule, note }) => decodeAndSanitize(`${rule} ${note}`).toLowerCase().includes(wanted))
            : rules
        }
        keyOf={({ rule, reach }) => `${reach} ${rule}`}
        empty={
          wanted ? <Empty title={common('noMatch')} /> : <Empty icon={Ban} title={t('none')} hint={t('noneHint')} />
        }
      />
    </Panel>
  );
}

function Note({ row }: { row: RuleRow }): ReactElement {
  const crawl = useCrawlId();
  return (
    <span className="rule-note">
      <Clipped text={sanitize(row.note)} />
      <Button
        variant="quiet"
        icon={Pencil}
        label={rulesText('editNote', { rule: row.rule })}
        onClick={() => showDialog(<NoteDialog crawl={crawl} row={row} />)}
      />
    </span>
  );
}

interface RuleListProps {
  title: string;
  hint: string;
  rules: SavedRule[];
  tools?: ReactElement;
  remove: (rule: string) => Promise<unknown>;
}

function RuleList({ title, hint, rules, remove, tools }: RuleListProps): ReactElement {
  const columns = ruleColumns(({ rule }) => remove(rule));
  return (
    <Panel title={title} tools={tools}>
      <Table label={title} columns={columns} rows={rules} keyOf={({ rule }) => rule} empty={<Empty title={hint} />} />
    </Panel>
  );
}
