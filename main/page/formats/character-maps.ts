import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { packageFile } from '../../util/package-files.ts';

/**
 * PDF.js's source of data files. Korean, Japanese and Chinese PDFs often only name the map from their bytes to
 * characters, such as `KSCms-UHC-H`, and have no text without it.
 */
export class CharacterMaps {
  async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
    // Fonts and image decoders are needed only to draw a page.
    if (kind !== 'cMapUrl') throw new Error(`${filename} is not shipped`);
    return new Uint8Array(await readFile(packageFile('assets', 'cmaps', basename(filename))));
  }
}
