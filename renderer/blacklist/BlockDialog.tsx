import { Ban } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { RuleReach } from '../../shared/rules.ts';
import { showDialog } from '../state/dialogs.ts';
import { useCrawlId } from '../state/library.ts';
import { useLongQuery } from '../state/useLongQuery.ts';
import { useQuery } from '../state/useQuery.ts';
import { common } from '../text/common.ts';
import { readable } from '../text/hostile.ts';
import { problemText } from '../text/sentences.ts';
import { Button } from '../ui/Button.tsx';
import { Field, Segments, Select, TextField } from '../ui/fields.tsx';
import { FormDialog } from '../ui/Modal.tsx';
import { block } from './actions.ts';
import { Preview } from './Preview.tsx';
import { rulesCovering } from './suggestions.ts';
import { t } from './text.ts';

/** A URL, for which rules of several widths are offered, or a rule to start from. */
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
  const pattern = useQuery('why', url ? { crawl, url } : null).data?.pattern;
  const offered = url ? rulesCovering(url, pattern) : [];
  const [rule, setRule] = useState(initial.rule ?? offered[0]?.[1] ?? '');
  const [note, setNote] = useState(initial.note ?? '');
  const [reach, setReach] = useState<RuleReach>('crawl');
  const preview = useLongQuery('previewBlock', rule.trim() ? { crawl, rule } : null, { afterMs: 150, everyMs: 2000 });
  return (
    <FormDialog
      title={t('blockTitle')}
      action={common('block')}
      ready={rule.trim() !== ''}
      onSubmit={() => block({ crawl, rule, note, reach })}
    >
      {url && (
        <Segments
          label={t('width')}
          value={rule}
          choices={offered.map(([width, text]) => [text, t(width)])}
          onChange={setRule}
        />
      )}
      <TextField
        label={t('rule')}
        className="mono"
        hint={t('ruleHint')}
        error={preview.problem && problemText(preview.problem)}
        value={readable(rule)}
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

/** `compact` for a row of a table. */
export function BlockButton({ compact, ...target }: Target & { compact?: boolean }): ReactElement {
  const crawl = useCrawlId();
  const open = (): void => showDialog(<BlockDialog crawl={crawl} {...target} />);
  return compact ? (
    <Button
      look="quiet"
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
