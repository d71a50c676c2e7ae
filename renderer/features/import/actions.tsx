import type { Output } from '../../../shared/commands.ts';
import { toProblem } from '../../../shared/problem.ts';
import { api, desktop } from '../../api/client.ts';
import { showDialog, useDialog } from '../../state/dialogs.ts';
import { forgetImport, useImports } from '../../state/imports.ts';
import { loadLibrary } from '../../state/library.ts';
import { showCrawl, useNavigation } from '../../state/navigation.ts';
import { runAction, showToast } from '../../state/toasts.ts';
import { sanitize } from '../../text/sanitize.ts';
import { problemText } from '../../text/sentences.ts';
import { TextDialog } from '../../ui/TextDialog.tsx';
import { LossesDialog } from './LossesDialog.tsx';
import { t } from './text.ts';

function showResult(result: Output<'importArchives'>, isAwaited: boolean): void {
  const { id, name, captures, lost } = result;
  const text = t(lost > 0 ? 'importedInPart' : 'imported', { name: sanitize(name), captures, lost });
  const show = (): void => {
    showCrawl(id);
    if (lost > 0) showDialog(<LossesDialog summary={text} losses={result.losses} />);
  };
  if (isAwaited) show();
  if (!isAwaited || lost === 0) showToast({ text, show: isAwaited ? undefined : show });
}

/** The window stays usable meanwhile. The new crawl is opened unless the operator has moved on to something else. */
export function importFiles(files: string[]): void {
  if (files.length === 0) return;
  const job = `${Date.now()} ${Math.random()}`;
  const before = useNavigation.getState();
  const name = sanitize(files[0]?.split(/[/\\]/).at(-1) ?? '') + (files.length > 1 ? ` +${files.length - 1}` : '');
  useImports.setState({ [job]: { name, stage: 'reading', done: 0, total: 0 } });
  runAction(async () => {
    try {
      const result = await api.importArchives({ files, job });
      await loadLibrary();
      const { crawl, screen } = useNavigation.getState();
      showResult(result, crawl === before.crawl && screen === before.screen && !useDialog.getState().dialog);
    } catch (error) {
      const problem = toProblem(error);
      if (problem.code !== 'import-cancelled') throw error;
      showToast({ text: problemText(problem) });
    } finally {
      forgetImport(job);
    }
  });
}

/** A browser cannot tell where a file lies, so there its path on the service's machine is typed. */
export function chooseArchives(): void {
  const choose = desktop?.chooseArchives;
  if (choose) return runAction(() => choose().then(importFiles));
  const start = async (path: string): Promise<void> => importFiles([path]);
  showDialog(<TextDialog title={t('title')} label={t('path')} action={t('import')} onSubmit={start} />);
}
