// The Debian packages that the app and its tests use. Plain JavaScript, since it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

/** @param {string} name */
export function findProgram(name) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

/** Where the server's programs are. Debian keeps them off the PATH, in a folder for each version. */
export function postgresFolder() {
  const debian = '/usr/lib/postgresql';
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => Number(b) - Number(a)) : [];
  const initdb =
    versions.map((version) => join(debian, version, 'bin', 'initdb')).find(existsSync) ?? findProgram('initdb');
  return initdb && dirname(realpathSync(initdb));
}

const program = (name) => () => findProgram(name) !== undefined;
const path = (file) => () => existsSync(file);
const onLinux = (isPresent) => () => process.platform !== 'linux' || isPresent();

function hasElectronLibraries() {
  const known = spawnSync(findProgram('ldconfig') ?? 'ldconfig', ['-p'], { encoding: 'utf8' }).stdout ?? '';
  return ['libgtk-3.so', 'libnss3.so', 'libgbm.so', 'libasound.so'].every((library) => known.includes(library));
}

function hasHangulFont() {
  return Boolean(spawnSync('fc-list', [':lang=ko'], { encoding: 'utf8' }).stdout);
}

/** For each package, a check for its files, which also passes if they were installed some other way. */
export const systemPackages = {
  // Brings the libraries that Electron needs. Their own package names differ between Debian releases.
  chromium: onLinux(hasElectronLibraries),
  'fonts-noto-cjk': onLinux(hasHangulFont),
  xvfb: onLinux(program('Xvfb')),
  'nginx-light': program('nginx'),
  postgresql: () => postgresFolder() !== undefined,
  pgbouncer: program('pgbouncer'),
  openssl: program('openssl'),
  zstd: program('zstd'),
  wget: program('wget'),
  wget2: program('wget2'),
  'python3.11-doc': path('/usr/share/doc/python3.11/html/index.html'),
  'postgresql-doc-15': path('/usr/share/doc/postgresql-doc-15/html/index.html'),
  'debian-handbook': path('/usr/share/doc/debian-handbook/html/en-US/index.html'),
  dokuwiki: path('/usr/share/dokuwiki/doku.php'),
  'php-cli': program('php'),
};

/** @param {string[]} names */
export function missingPackages(names) {
  return names.filter((name) => !systemPackages[name]());
}
