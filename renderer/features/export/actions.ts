import { create } from 'zustand';
import type { SaveRequest } from '../../../shared/bridge.ts';
import { saveExport } from '../../api/client.ts';
import { showToast } from '../../state/toasts.ts';
import { common } from '../../text/common.ts';
import { t } from './text.ts';

/** An export that is being written. It is known by the controller that cancels it. */
export interface RunningExport {
  control: AbortController;
  what: SaveRequest['what'];
  bytes: number;
}

/** `inDialog` is the export whose progress the export dialog shows. The others are shown among the toasts. */
export const useExports = create<{ running: RunningExport[]; inDialog: AbortController | null }>(() => ({
  running: [],
  inDialog: null,
}));

function track(control: AbortController, now: RunningExport | null): void {
  useExports.setState(({ running }) => {
    const at = running.findIndex((each) => each.control === control);
    return { running: running.toSpliced(at < 0 ? running.length : at, 1, ...(now ? [now] : [])) };
  });
}

/** Resolves to whether the file was saved. If it was not, a file of that name is as it was. */
export async function exportToFile(request: SaveRequest, control = new AbortController()): Promise<boolean> {
  const { what } = request;
  const { signal } = control;
  // The piece under way may take a while yet, which nobody need watch.
  signal.addEventListener('abort', () => track(control, null));
  try {
    const file = await saveExport(
      request,
      signal,
      (bytes) => signal.aborted || track(control, { control, what, bytes }),
    );
    if (file !== null) showToast({ text: common('savedAs', { file }) });
    else if (signal.aborted) showToast({ text: t('cancelled') });
    return file !== null;
  } finally {
    track(control, null);
  }
}
