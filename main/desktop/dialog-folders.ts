// Unless it is told where to start, Electron opens every file dialog in Downloads.
import { app } from 'electron';
import { JSONFileSync } from 'lowdb/node';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';

const Folders = z.object({ version: z.literal(1), crawls: z.string().optional(), exports: z.string().optional() });
type Purpose = 'crawls' | 'exports';

const savedFile = (): JSONFileSync<unknown> => new JSONFileSync(join(app.getPath('userData'), 'dialog-folders.json'));

/** Throws for a damaged or newer file, which is then left as it is. */
const readFolders = (): z.infer<typeof Folders> => Folders.parse(savedFile().read() ?? { version: 1 });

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
  const last = attempt(() => readFolders()[purpose]);
  const usual = attempt(() => app.getPath(purpose === 'crawls' ? 'documents' : 'downloads'));
  return [last, usual].find((folder) => folder && existsSync(folder)) ?? app.getPath('home');
}

/** `chosen` is the file or folder that the user picked. The next dialog shows it among its neighbours. */
export function rememberChoice(purpose: Purpose, chosen: string): void {
  attempt(() => savedFile().write({ ...readFolders(), [purpose]: dirname(chosen) }));
}
