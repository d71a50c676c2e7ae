import { join } from 'node:path';
import { writeExport } from '../../main/desktop/write-export.ts';
import type { ExportRequest } from '../../shared/bridge.ts';
import type { Service } from '../../shared/commands.ts';
import { scratchFolder } from './folders.ts';

/** Saves an export as the window does, and returns the file's path. */
export async function exported(
  { service, id }: { service: Service; id: string },
  request: Omit<ExportRequest, 'crawl'>,
) {
  const file = join(scratchFolder(), 'export');
  await writeExport(service, { crawl: id, ...request }, file);
  return file;
}
