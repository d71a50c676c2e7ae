// Kills the process just after its KILL_AT_RENAME-th rename, where a file has changed and the rest has not.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { renameSync } = fs;
let left = Number(process.env.KILL_AT_RENAME);
fs.renameSync = (from, to) => {
  renameSync(from, to);
  if (--left === 0) process.kill(process.pid, 'SIGKILL');
};
syncBuiltinESMExports();
