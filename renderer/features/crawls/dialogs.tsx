import type { ReactElement } from 'react';
import type { CrawlSummary } from '../../../shared/commands.ts';
import { api } from '../../api/client.ts';
import { loadLibrary } from '../../state/library.ts';
import { useNavigation } from '../../state/navigation.ts';
import { common } from '../../text/common.ts';
import { FormDialog } from '../../ui/Modal.tsx';
import { TextDialog } from '../../ui/TextDialog.tsx';
import { t } from './text.ts';

interface Props {
  summary: CrawlSummary;
}

export function RenameDialog({ summary }: Props): ReactElement {
  const rename = (name: string): Promise<void> => api.renameCrawl({ crawl: summary.id, name }).then(loadLibrary);
  return (
    <TextDialog
      title={t('renameTitle')}
      label={t('name')}
      action={common('save')}
      initial={summary.name}
      onSubmit={rename}
    />
  );
}

export function DeleteDialog({ summary: { id, name } }: Props): ReactElement {
  const remove = async (): Promise<void> => {
    if (useNavigation.getState().crawl === id) useNavigation.setState({ crawl: null, screen: 'library' });
    await api.deleteCrawl({ crawl: id });
    await loadLibrary();
  };
  return (
    <FormDialog title={t('deleteTitle', { name })} action={t('deletePermanently')} danger onSubmit={remove}>
      <p>{t('deleteWarning')}</p>
      <code className="muted">{id}</code>
    </FormDialog>
  );
}
