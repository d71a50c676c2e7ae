import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectFolder, runOrExit } from './run.js';

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/** The folders under node_modules that do not hold what the lock file says. */
export function outdatedPackages(folder) {
  const { packages } = readJson(join(folder, 'package-lock.json'));
  return Object.keys(packages).filter((path) => {
    const { version, optional, devOptional } = packages[path];
    const manifest = join(folder, path, 'package.json');
    if (!existsSync(manifest)) return !optional && !devOptional;
    return path !== '' && readJson(manifest).version.replace(/^v/, '') !== version;
  });
}

function checkNodeVersion() {
  const minimum = readJson(join(projectFolder, 'package.json')).engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(minimum, 'en', { numeric: true }) >= 0) return;
  console.error(`Crawldeck needs Node.js ${minimum} or later; this is ${process.versions.node}.`);
  process.exit(1);
}

export function installNpmPackages() {
  checkNodeVersion();
  if (outdatedPackages(projectFolder).length === 0) return;
  // `npm ci` would empty the folder that the link points to, which belongs to another checkout.
  if (lstatSync(join(projectFolder, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) {
    console.warn('node_modules differs from package-lock.json, but is a link and was left alone.');
    return;
  }
  console.error('Installing npm packages...');
  // Errors only: on Node.js 20, npm warns at length of tools that prefer a newer one.
  const options = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  if (process.platform === 'win32') runOrExit('npm ci', `npm ci ${options.join(' ')}`, [], { shell: true });
  else runOrExit('npm ci', 'npm', ['ci', ...options]);
}
