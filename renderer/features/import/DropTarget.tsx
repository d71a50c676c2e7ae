import { FileArchive } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { desktop } from '../../api/client.ts';
import { useDialog } from '../../state/dialogs.ts';
import { importFiles } from './actions.tsx';
import { t } from './text.ts';
import './import.css';

/** A form, and a field for a list, have their own use for a file. */
function isForImport({ dataTransfer, target }: DragEvent): boolean {
  const isOnList = target instanceof Element && target.closest('.list-field') !== null;
  return dataTransfer?.types.includes('Files') === true && !isOnList && !useDialog.getState().dialog;
}

/** Imports the files that are dropped on the window, and says so while they are dragged over it. */
export function DropTarget(): ReactNode {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const pathOf = desktop?.pathOf;
    if (!pathOf) return;
    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener('dragover', (event) => setIsOver(isForImport(event)), { signal });
    window.addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? setIsOver(false), { signal });
    const onDrop = (event: DragEvent): void => {
      setIsOver(false);
      if (isForImport(event))
        importFiles([...(event.dataTransfer?.files ?? [])].map((file) => pathOf(file)).filter(Boolean));
    };
    window.addEventListener('drop', onDrop, { signal });
    return () => listening.abort();
  }, []);
  return (
    isOver && (
      <div className="import-drop">
        <p>
          <FileArchive />
          {t('drop')}
        </p>
      </div>
    )
  );
}
