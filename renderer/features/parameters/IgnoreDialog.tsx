import { common } from '../../text/common.ts';
import { Merge, Undo2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { api } from '../../api/client.ts';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { sanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { FormDialog } from '../../ui/Modal.tsx';
import { TextField } from '../../ui/fields.tsx';
import { announce } from '../rules/actions.ts';
import { t } from './text.ts';

async function ignore(crawl: string, typed: string): Promise<void> {
  const { rule, total, action } = await api.ignoreParameter({ crawl, rule: typed });
  announce(crawl, action, t('ignored', { rule, count: total }));
}

export async function unignore(crawl: string, rule: string): Promise<void> {
  const { total, action } = await api.unignoreParameter({ crawl, rule });
  announce(crawl, action, t('unignored', { rule, count: total }));
}

export function IgnoreDialog({ crawl, rule: suggested = '' }: { crawl: string; rule?: string }): ReactElement {
  const [rule, setRule] = useState(sanitize(suggested));
  return (
    <FormDialog title={t('title')} action={t('action')} ready={rule.trim() !== ''} onSubmit={() => ignore(crawl, rule)}>
      <TextField label={t('field')} className="mono" hint={t('hint')} value={rule} onChange={setRule} />
      <p>{t('effect')}</p>
    </FormDialog>
  );
}

/** `compact` shows only the icon, for a narrow row. */
export function IgnoreButton({ rule, compact }: { rule: string; compact?: boolean }): ReactElement {
  const crawl = useCrawlId();
  const open = (): void => showDialog(<IgnoreDialog crawl={crawl} rule={rule} />);
  return compact ? (
    <Button icon={Merge} label={t('ignoreThis', { rule })} onClick={open} />
  ) : (
    <Button icon={Merge} onClick={open}>
      {t('ignore')}
    </Button>
  );
}

export function UnignoreButton({ rule }: { rule: string }): ReactElement {
  const crawl = useCrawlId();
  return (
    <Button icon={Undo2} title={t('unignoreThis', { rule })} onClick={() => runAction(() => unignore(crawl, rule))}>
      {common('undo')}
    </Button>
  );
}
