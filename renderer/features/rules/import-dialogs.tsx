import { ChevronDown } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { RuleReach, SavedRule } from '../../../shared/rules.ts';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { useCommand } from '../../state/useCommand.ts';
import { common } from '../../text/common.ts';
import { Button } from '../../ui/Button.tsx';
import { ListField } from '../lists/ListField.tsx';
import { useList } from '../lists/useList.ts';
import { ruleWarnings } from '../lists/rule-warnings.ts';
import { Menu, MenuItem } from '../../ui/Menu.tsx';
import { FormDialog } from '../../ui/Modal.tsx';
import { RuleText } from '../../ui/UrlLink.tsx';
import { ReachField } from './BlockDialog.tsx';
import { importRules } from './actions.ts';
import { t } from './text.ts';

/** Each preview scans all of the crawl's URLs. */
const MAX_PREVIEWED_RULES = 40;

export function ImportDialog({ crawl }: { crawl: string }): ReactElement {
  const list = useList('readRules');
  const [reach, setReach] = useState<RuleReach>('crawl');
  const send = async (): Promise<void> =>
    importRules(
      crawl,
      (await list.read()).map(({ text, note }) => ({ rule: text, note })),
      reach,
    );
  const warnings = async (): Promise<string[]> =>
    ruleWarnings({ crawl, rules: (await list.read()).map(({ text }) => text) });
  const hint = list.empty ? t('rulesHint') : t('ruleCount', { count: list.entries.length });
  return (
    <FormDialog
      title={t('importTitle')}
      action={t('import')}
      ready={!list.empty}
      obstacle={list.obstacle}
      confirm={{ warnings, action: t('blockAnyway') }}
      onSubmit={send}
    >
      <ListField list={list} label={t('rules')} hint={hint} placeholder="*/print/*" hideEntries />
      {list.entries.length > 0 && <RulePreviews crawl={crawl} rules={list.entries.map(({ text }) => text)} />}
      <ReachField value={reach} onChange={setReach} />
    </FormDialog>
  );
}

const KNOWN_PRESETS = ['wiki', 'forum', 'shop', 'share-and-login'] as const;

function presetTitle(name: string): string {
  const known = KNOWN_PRESETS.find((preset) => preset === name);
  return known ? t(known) : name;
}

export function PresetMenu(): ReactElement {
  const crawl = useCrawlId();
  const presets = useCommand('listPresets', {}).data ?? [];
  return (
    <Menu
      trigger={
        <Button>
          {t('presets')}
          <ChevronDown />
        </Button>
      }
    >
      {presets.map(({ name, rules }) => (
        <MenuItem
          key={name}
          label={presetTitle(name)}
          onSelect={() => showDialog(<PresetDialog crawl={crawl} name={name} rules={rules} />)}
        />
      ))}
    </Menu>
  );
}

function PresetDialog({ crawl, name, rules }: { crawl: string; name: string; rules: SavedRule[] }): ReactElement {
  const [reach, setReach] = useState<RuleReach>('crawl');
  const texts = rules.map(({ rule }) => rule);
  return (
    <FormDialog
      title={presetTitle(name)}
      action={t('addRules')}
      confirm={{ warnings: () => ruleWarnings({ crawl, rules: texts }), action: t('blockAnyway') }}
      onSubmit={() => importRules(crawl, rules, reach)}
    >
      <ReachField value={reach} onChange={setReach} />
      <RulePreviews crawl={crawl} rules={texts} />
    </FormDialog>
  );
}

function RulePreviews({ crawl, rules }: { crawl: string; rules: string[] }): ReactElement {
  const distinct = [...new Set(rules)];
  const others = distinct.length - MAX_PREVIEWED_RULES;
  return (
    <ul className="preview preset lines" tabIndex={0} aria-label={t('whatEachMatches')}>
      {distinct.slice(0, MAX_PREVIEWED_RULES).map((rule) => (
        <RulePreview key={rule} crawl={crawl} rule={rule} />
      ))}
      {others > 0 && <li className="muted">{common('andMore', { count: others })}</li>}
    </ul>
  );
}

function RulePreview({ crawl, rule }: { crawl: string; rule: string }): ReactElement {
  const total = useCommand('previewBlock', { crawl, rule }).data?.total;
  return (
    <li>
      <span className="grow clip">
        <RuleText rule={rule} />
      </span>
      {total ? <span className="tag warning">{t('matches', { count: total })}</span> : null}
    </li>
  );
}
