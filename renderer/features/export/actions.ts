import type { ExportRequest } from '../../../shared/bridge.ts';
import { saveExport } from '../../api/client.ts';
import { showToast } from '../../state/toasts.ts';
import { common } from '../../text/common.ts';

export async function exportToFile(request: ExportRequest): Promise<void> {
  const file = await saveExport(request);
  if (file !== null) showToast({ text: common('savedAs', { file }) });
}
