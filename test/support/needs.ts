import { installedElectron } from '../../main/launch/find-electron.ts';
import { missingPackages, type systemPackages } from '../../scripts/system-packages.js';

type SystemPackage = keyof typeof systemPackages;

function report(missing: string[]) {
  if (missing.length === 0) return false;
  const sentence = `These tests need ${missing.join(', ')}; \`npm test\` installs what it may.`;
  if (process.env.CI === 'true') throw new Error(sentence);
  console.warn(`Skipped. ${sentence}`);
  return true;
}

/** For `describe.skipIf(lacks('wget2'))`. Names what is missing; with CI=true it fails instead. */
export function lacks(...packages: SystemPackage[]) {
  return report(missingPackages(packages));
}

export function lacksRealSites() {
  return lacks('nginx-light', 'python3.11-doc', 'postgresql-doc-15', 'debian-handbook');
}

/** Electron, its libraries and a display to open it on. */
export function lacksDesktop() {
  const packages = missingPackages(process.env.DISPLAY ? ['chromium'] : ['chromium', 'xvfb']);
  return report(installedElectron() ? packages : ['Electron', ...packages]);
}
