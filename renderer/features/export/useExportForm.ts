import { useEffect, useRef, useState } from 'react';
import type { ExportRequest } from '../../../shared/bridge.ts';
import { closeDialog } from '../../state/dialogs.ts';
import { reportError } from '../../state/toasts.ts';
import { useSubmit } from '../../state/useSubmit.ts';
import { exportToFile, useExports, type RunningExport } from './actions.ts';

interface ExportForm extends ReturnType<typeof useSubmit> {
  running: RunningExport | undefined;
  /** Ends the export, if one is running, and closes the dialog. */
  cancel: () => void;
}

/** An export may outlast its dialog. Its end then closes nothing, and its error becomes a toast. */
export function useExportForm(request: ExportRequest): ExportForm {
  const [control] = useState(() => new AbortController());
  const isOpen = useRef(true);
  useEffect(() => {
    isOpen.current = true;
    useExports.setState({ inDialog: control });
    return () => {
      isOpen.current = false;
      useExports.setState({ inDialog: null });
    };
  }, [control]);
  const submission = useSubmit(async () => {
    try {
      if ((await exportToFile(request, control)) && isOpen.current) closeDialog();
    } catch (error) {
      if (isOpen.current) throw error;
      reportError(error);
    }
  });
  return {
    ...submission,
    running: useExports(({ running }) => running.find((each) => each.control === control)),
    cancel() {
      control.abort();
      closeDialog();
    },
  };
}
