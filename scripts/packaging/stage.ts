import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../../main/util/package-files.ts';
import { unbundledPackages } from '../unbundled.js';

export const manifestOf = (folder: string) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** Fills a folder with the built app and only the packages that it loads at run time. */
export function stageApp(folder: string) {
  for (const part of ['dist', 'assets']) cpSync(packageFile(part), join(folder, part), { recursive: true });
  const versions = unbundledPackages.map((name) => [name, copyPackage(name, folder)]);
  dropForeignBinaries(join(folder, 'node_modules', '@photostructure', 'sqlite', 'prebuilds'));

  const { name, productName, version, description, type, main } = manifestOf(packageFile());
  const manifest = { name, productName, version, description, type, main, author: productName };
  const dependencies = Object.fromEntries(versions);
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, dependencies }, null, 2));
}

/** Copies a package and its dependencies, and returns its version. */
function copyPackage(name: string, folder: string): string {
  const source = packageFile('node_modules', name);
  const copy = join(folder, 'node_modules', name);
  const { version, dependencies = {} } = manifestOf(source);
  if (existsSync(copy)) return version;
  cpSync(source, copy, { recursive: true, dereference: true });
  const hoisted = Object.keys(dependencies).filter((other) => !existsSync(join(source, 'node_modules', other)));
  for (const other of hoisted) copyPackage(other, folder);
  return version;
}

function dropForeignBinaries(prebuilds: string) {
  const foreign = readdirSync(prebuilds).filter((platform) => platform !== `${process.platform}-${process.arch}`);
  for (const platform of foreign) rmSync(join(prebuilds, platform), { recursive: true });
}
