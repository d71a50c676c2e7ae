import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { findProgram } from '../../scripts/system-packages.js';
import { scratchFolder } from './folders.ts';
import { freePorts } from './ports.ts';
import { PASSWORD, type Postgres } from './postgres.ts';

/** A PgBouncer before this server, until the test ends. Returns a function that leads an address through it. */
export async function startPgBouncer(postgres: Postgres, settings: Record<string, string>) {
  const folder = scratchFolder();
  const [port] = await freePorts(1);
  const [ini, users] = [join(folder, 'pgbouncer.ini'), join(folder, 'users.txt')];
  const all = {
    ...{ listen_addr: '127.0.0.1', listen_port: port, unix_socket_dir: '', default_pool_size: 60 },
    ...{ auth_type: 'scram-sha-256', auth_file: users, ...settings },
  };
  const lines = Object.entries(all).map(([name, value]) => `${name} = ${value}`);
  writeFileSync(
    ini,
    `[databases]\npostgres = host=127.0.0.1 port=${postgres.port}\n[pgbouncer]\n${lines.join('\n')}\n`,
  );
  writeFileSync(users, `"crawler" "${PASSWORD}"\n`);
  // It refuses to run as root.
  chmodSync(folder, 0o755);
  const user = process.getuid?.() === 0 ? ['--user', 'nobody'] : [];
  const pooler = spawn(findProgram('pgbouncer')!, [...user, ini], { stdio: ['ignore', 'ignore', 'pipe'] });
  const ended = once(pooler, 'exit');
  onTestFinished(async () => {
    pooler.kill('SIGKILL');
    await ended;
  });
  let log = '';
  pooler.stderr.setEncoding('utf8').on('data', (text) => (log += text));
  await expect.poll(() => log).toContain('process up');
  return (address: string) => address.replace(`:${postgres.port}/`, `:${port}/`);
}
