import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { packageFile } from '../../main/util/package-files.ts';
import { manifestOf } from './stage.ts';

const { name, productName, version, description } = manifestOf(packageFile());

/** The deb's dependencies. Newer Debian releases add t64 to some names. */
const LIBRARIES = [
  'libgtk-3-0 | libgtk-3-0t64',
  'libasound2t64 | libasound2',
  'libnss3',
  'libgbm1',
  'libnotify4',
  'xdg-utils',
];

const run = (program: string, ...args: string[]) => execFileSync(program, args, { encoding: 'utf8' }).trim();

/** Writes the archive beside the app's folder, and returns its path. */
export function makeTarball(app: string) {
  const file = join(dirname(app), `${name}-${version}-linux-${process.arch}.tar.gz`);
  const rename = `--transform=s,^${basename(app)},${name}-${version},`;
  run('tar', '-czf', file, '--owner=0', '--group=0', rename, '-C', dirname(app), basename(app));
  return file;
}

/** Writes the archive beside the app's folder, and returns its path. */
export function makeDeb(app: string) {
  const architecture = run('dpkg', '--print-architecture');
  const file = join(dirname(app), `${name}_${version}_${architecture}.deb`);
  const root = mkdtempSync(join(dirname(app), 'deb-'));
  const inPackage = (path: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    return join(root, path);
  };
  try {
    cpSync(app, inPackage(`opt/${name}`), { recursive: true });
    // The plain name belongs to the command line, which npm installs.
    symlinkSync(`/opt/${name}/${name}`, inPackage(`usr/bin/${name}-desktop`));
    cpSync(packageFile('assets', 'icons', 'icon.svg'), inPackage(`usr/share/icons/hicolor/scalable/apps/${name}.svg`));
    writeFileSync(inPackage(`usr/share/applications/${name}.desktop`), desktopEntry());
    writeFileSync(inPackage('DEBIAN/control'), control(architecture, parseInt(run('du', '-sk', root))));
    run('chmod', '-R', 'u=rwX,go=rX', root);
    // Chromium's sandbox needs this where users may not make namespaces of their own.
    chmodSync(inPackage(`opt/${name}/chrome-sandbox`), 0o4755);
    run('dpkg-deb', '--root-owner-group', '-Zgzip', '-z6', '--build', root, file);
    return file;
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

function control(architecture: string, kibibytes: number) {
  return `Package: ${name}
Version: ${version}
Architecture: ${architecture}
Maintainer: ${productName}
Installed-Size: ${kibibytes}
Depends: ${LIBRARIES.join(', ')}
Recommends: fonts-noto-cjk
Section: web
Priority: optional
Description: ${description}
`;
}

function desktopEntry() {
  return `[Desktop Entry]
Type=Application
Name=${productName}
Comment=${description}
Comment[ko]=지켜보며 조종하는 웹 크롤러와 한국어·영어 검색
Exec=${name}-desktop
Icon=${name}
Categories=Network;
StartupWMClass=${productName}
`;
}
