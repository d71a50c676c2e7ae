// `npm start`: installs what is missing, builds, and runs `crawldeck` with any arguments given.
import { installNpmPackages } from './install-npm-packages.js';
import { installSystemPackages } from './install-system-packages.js';
import { runOrExit } from './run.js';

installNpmPackages();

const opensWindow = process.argv.length === 2 && (process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
const missing = opensWindow ? installSystemPackages(['chromium', 'fonts-noto-cjk']) : [];
if (missing.length > 0) console.error(`For the window and for Korean text, install: ${missing.join(' ')}`);

runOrExit('The build', process.execPath, ['scripts/build.js']);

// npm moved to the project's folder, but paths in the arguments are meant from where it was called.
process.chdir(process.env.INIT_CWD ?? '.');
await import('../dist/cli.js');
