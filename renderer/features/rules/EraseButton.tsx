import { decodeAndSanitize } from '../../text/sanitize.ts';
import { Notice } from '../../ui/notices.tsx';
import { Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { api } from '../../api/client.ts';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { showToast } from '../../state/toasts.ts';
import { useScanCommand } from '../../state/useCommand.ts';
import { Button } from '../../ui/Button.tsx';
import { FormDialog } from '../../ui/Modal.tsx';
import { Preview } from './Preview.tsx';
import { t } from './text.ts';

interface Props {
  /** The URL or host, for the dialog's title. */
  what: string;
  rule: string;
}

export function EraseButton(props: Props): ReactElement {
  const crawl = useCrawlId();
  return (
    <Button icon={Trash2} onClick={() => showDialog(<EraseDialog crawl={crawl} {...props} />)}>
      {t('erase')}
    </Button>
  );
}

function EraseDialog({ crawl, what, rule }: Props & { crawl: string }): ReactElement {
  const effect = useScanCommand('previewBlock', { crawl, rule }).data;
  const erase = async (): Promise<void> => {
    const { urls } = await api.erase({ crawl, rule });
    showToast({ text: t('erased', { count: urls }) });
  };
  return (
    <FormDialog title={t('eraseTitle', { what })} action={t('erasePermanently')} danger onSubmit={erase}>
      <p>{t('eraseWarning')}</p>
      {effect?.roots[0] && (
        <Notice
          tone="warning"
          text={t('erasesRoots', { count: effect.roots.length, first: decodeAndSanitize(effect.roots[0]) })}
        />
      )}
      {effect?.total !== 0 && <Preview effect={effect} />}
    </FormDialog>
  );
}
