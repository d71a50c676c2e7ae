import { findElectron } from '../main/launch/find-electron.ts';
import { messageOf } from '../shared/problem.ts';

try {
  await findElectron(console.error);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
