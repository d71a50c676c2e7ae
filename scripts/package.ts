// `npm run package [-- --out FOLDER] [--no-archives]`: packages the built app for the system that it runs on.
import { build } from 'electron-builder';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { findElectron } from '../main/launch/find-electron.ts';
import { packageFile } from '../main/util/package-files.ts';
import { makeDeb, makeTarball } from './packaging/linux-archives.ts';
import { stageApp } from './packaging/stage.ts';
import { findProgram } from './system-packages.js';

const { values: options } = parseArgs({
  options: { out: { type: 'string', default: packageFile('release') }, 'no-archives': { type: 'boolean' } },
});
const output = resolve(options.out);

const electron = await findElectron(console.error);
const electronDist = resolve(electron, process.platform === 'darwin' ? '../../../..' : '..');
const electronVersion = readFileSync(join(electronDist, 'version'), 'utf8').trim().replace(/^v/, '');

// Outside the checkout, or electron-builder would gather the checkout's packages too.
const projectDir = mkdtempSync(join(tmpdir(), 'crawldeck-stage-'));
try {
  stageApp(projectDir);
  cpSync(packageFile('electron-builder.yml'), join(projectDir, 'electron-builder.yml'));
  await build({ projectDir, config: { electronDist, electronVersion, directories: { output } } });
} finally {
  rmSync(projectDir, { recursive: true, force: true });
}

if (process.platform === 'linux' && !options['no-archives']) {
  const app = join(output, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);
  console.log(makeTarball(app));
  console.log(findProgram('dpkg-deb') ? makeDeb(app) : 'No deb was made, since dpkg-deb is not installed.');
}
