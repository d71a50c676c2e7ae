import { dialog, type BrowserWindow } from 'electron';
import { join } from 'node:path';
import { channels, exportFileName, type SaveRequest } from '../../shared/bridge.ts';
import type { Service } from '../../shared/commands.ts';
import { rememberChoice, startFolder } from './dialog-folders.ts';
import { writeExport } from './write-export.ts';

/** The exports that the window has asked for, by the ids that it gave them. */
export class WindowExports {
  private readonly running = new Map<string, AbortController>();

  constructor(
    private readonly window: BrowserWindow,
    private readonly service: Service,
  ) {
    // The app ends with its window, and must leave no part of a file behind.
    window.on('closed', () => this.running.forEach((control) => control.abort()));
  }

  /** Asks where to save, and writes the export there. Null if it is cancelled. */
  async save(request: SaveRequest, id: string): Promise<string | null> {
    const { window } = this;
    const control = new AbortController();
    const { signal } = control;
    const onProgress = (bytes: number): void => {
      if (!signal.aborted) window.webContents.send(channels.onExportProgress, { id, bytes });
    };
    this.running.set(id, control);
    try {
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        defaultPath: join(startFolder('exports'), exportFileName(request)),
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      if (canceled) return null;
      rememberChoice('exports', filePath);
      await writeExport(this.service, request, filePath, { signal, onProgress });
      return filePath;
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    } finally {
      this.running.delete(id);
    }
  }

  cancel(id: string): void {
    this.running.get(id)?.abort();
  }
}
