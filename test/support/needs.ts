import { installedElectron } from '../../main/launch/find-electron.ts';
import { missingPackages, systemPackages } from '../../scripts/system-packages.js';
import { conformanceFolder, noConformanceData } from './conformance.ts';

type SystemPackage = keyof typeof systemPackages;

/** True if anything is missing, which it names. With CI=true it throws instead. */
function shouldSkip(missing: string[]) {
  if (missing.length === 0) return false;
  const sentence = `These tests need ${missing.join(', ')}; \`npm test\` installs them when run as root.`;
  if (process.env.CI === 'true') throw new Error(sentence);
  console.warn(`Skipped. ${sentence}`);
  return true;
}

/** For `describe.skipIf(lacks('wget2'))`. */
export function lacks(...packages: SystemPackage[]) {
  return shouldSkip(missingPackages(packages));
}

export function lacksRealSites() {
  return lacks('nginx-light', 'python3.11-doc', 'postgresql-doc-15', 'debian-handbook');
}

/** Electron, its libraries and a display to open it on. */
export function lacksDesktop() {
  const packages = missingPackages(process.env.DISPLAY ? ['chromium'] : ['chromium', 'xvfb']);
  return shouldSkip(installedElectron() ? packages : ['Electron', ...packages]);
}

/** A sentence for each reason why this machine skips tests. */
export function skipNotices() {
  const packages = missingPackages(Object.keys(systemPackages)).join(' ');
  const reasons = [
    packages && `need one of these Debian packages: sudo apt-get install --no-install-recommends ${packages}`,
    !installedElectron() && 'need Electron, which is not installed.',
    process.platform !== 'linux' && 'need Linux.',
    noConformanceData && `need the conformance data, which is not in ${conformanceFolder} (see docs/development.md).`,
  ];
  return reasons.filter(Boolean).map((reason) => `Skipped here: the tests that ${reason}`);
}
