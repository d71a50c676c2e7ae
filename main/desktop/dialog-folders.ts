// Unless it is told where to start, Electron opens every file dialog in Downloads.
import { app } from 'electron';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { JsonFile } from '../store/json-file.ts';

const Folders = z.object({ crawls: z.string().optional(), exports: z.string().optional() });
type Purpose = keyof z.infer<typeof Folders>;

function savedFolders(): JsonFile<z.infer<typeof Folders>> {
  return new JsonFile(join(app.getPath('userData'), 'dialog-folders.json'), { version: 1, schema: Folders });
}

/** A damaged file or a system without a Documents folder is no reason to refuse a dialog. */
function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Where the last choice for this purpose was made, if that folder still exists. */
export function startFolder(purpose: Purpose): string {
  const last = attempt(() => savedFolders().read()?.[purpose]);
  const usual = attempt(() => app.getPath(purpose === 'crawls' ? 'documents' : 'downloads'));
  return [last, usual].find((folder) => folder && existsSync(folder)) ?? app.getPath('home');
}

/** `chosen` is the file or folder that the user picked. The next dialog shows it among its neighbours. */
export function rememberChoice(purpose: Purpose, chosen: string): void {
  const file = savedFolders();
  attempt(() => file.write({ ...file.read(), [purpose]: dirname(chosen) }));
}
