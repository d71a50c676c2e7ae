import { Ban } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { toProblem } from '../../../shared/problem.ts';
import { RuleReach } from '../../../shared/rules.ts';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { useCommand, useScanCommand } from '../../state/useCommand.ts';
import { useDebounced } from '../../state/useDebounced.ts';
import { common } from '../../text/common.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { problemText } from '../../text/sentences.ts';
import { Button } from '../../ui/Button.tsx';
import { FormDialog } from '../../ui/Modal.tsx';
import { Field, SegmentedControl, Select, TextField } from '../../ui/fields.tsx';
import { ruleWarnings } from '../lists/rule-warnings.ts';
import { Preview } from './Preview.tsx';
import { block } from './actions.ts';
import { rulesCovering } from './suggestions.ts';
import { t } from './text.ts';

/** Either a URL, for which rules are suggested (itself, its pattern, folder or host), or a rule to start from. */
interface Target {
  url?: string;
  rule?: string;
  note?: string;
}

export function ReachField(props: { value: RuleReach; onChange: (reach: RuleReach) => void }): ReactElement {
  return (
    <Field label={t('reach')}>
      {(control) => <Select {...control} {...props} choices={RuleReach.options.map((reach) => [reach, t(reach)])} />}
    </Field>
  );
}

export function BlockDialog({ crawl, url, ...initial }: Target & { crawl: string }): ReactElement {
  const pattern = useCommand('why', url ? { crawl, url } : null).data?.pattern;
  const suggestions = url ? rulesCovering(url, pattern) : [];
  const [rule, setRule] = useState(initial.rule ?? suggestions[0]?.[1] ?? '');
  const [note, setNote] = useState(initial.note ?? '');
  const [reach, setReach] = useState<RuleReach>('crawl');
  const previewed = useDebounced(rule.trim() && rule, 150);
  const preview = useScanCommand('previewBlock', previewed ? { crawl, rule: previewed } : null, { pollMs: 2000 });
  const listedIn = preview.data?.listedIn ?? [];
  return (
    <FormDialog
      title={t('blockTitle')}
      action={common('block')}
      ready={rule.trim() !== ''}
      confirm={{ warnings: () => ruleWarnings({ crawl, rules: [rule] }), action: t('blockAnyway') }}
      onSubmit={() => block({ crawl, rule, note, reach })}
    >
      {url && (
        <SegmentedControl
          label={t('howMuch')}
          value={rule}
          choices={suggestions.map(([kind, text]) => [text, t(kind)])}
          onChange={setRule}
        />
      )}
      <TextField
        label={t('rule')}
        className="mono"
        hint={t(listedIn.includes('all') ? 'listedInAll' : listedIn.length > 0 ? 'listedInCrawl' : 'ruleHint')}
        error={preview.error ? problemText(toProblem(preview.error)) : undefined}
        value={decodeAndSanitize(rule)}
        onChange={setRule}
      />
      <Preview effect={preview.data} />
      <div className="block-details">
        <TextField label={t('note')} value={note} onChange={setNote} />
        <ReachField value={reach} onChange={setReach} />
      </div>
    </FormDialog>
  );
}

/** `compact` shows only the icon, for a table row. */
export function BlockButton({ compact, ...target }: Target & { compact?: boolean }): ReactElement {
  const crawl = useCrawlId();
  const open = (): void => showDialog(<BlockDialog crawl={crawl} {...target} />);
  return compact ? (
    <Button
      variant="quiet"
      icon={Ban}
      label={common('blockThis', { what: target.url ?? target.rule ?? '' })}
      onClick={open}
    />
  ) : (
    <Button icon={Ban} onClick={open}>
      {common('block')}
    </Button>
  );
}
