// `npm test`: installs what the tests need, then runs vitest with any arguments given.
import { installNpmPackages } from './install-npm-packages.js';
import { installSystemPackages } from './install-system-packages.js';
import { succeeds } from './run.js';
import { systemPackages } from './system-packages.js';

installNpmPackages();
const missing = installSystemPackages(Object.keys(systemPackages));
const hasElectron = succeeds(process.execPath, ['--import', 'tsx', 'scripts/install-electron.ts']);

const lacking = [...missing, ...(hasElectron ? [] : ['Electron'])].join(', ');
if (lacking && process.env.CI === 'true') {
  console.error(`With CI=true every tool must be there, but these could not be installed: ${lacking}.`);
  process.exit(1);
}

const passed = succeeds(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)]);
process.exitCode = passed ? 0 : 1;
