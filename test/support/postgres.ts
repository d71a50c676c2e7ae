// A throwaway PostgreSQL on loopback. Benchmarks use it too, so it must not import vitest.
import { execFile, execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';
import { postgresFolder } from '../../scripts/system-packages.js';
import { freePorts } from './ports.ts';

export const PASSWORD = 'swordfish-4711';

/** The server refuses to run as root. */
function account() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

export async function startPostgres(settings: Record<string, string> = { fsync: 'off' }) {
  const folder = mkdtempSync(join(tmpdir(), 'crawldeck-postgres-'));
  const options = { ...account(), cwd: folder };
  const [data, passwordFile] = [join(folder, 'data'), join(folder, 'password')];
  writeFileSync(passwordFile, PASSWORD);
  if (options.uid !== undefined) for (const path of [folder, passwordFile]) chownSync(path, options.uid, options.gid);
  const program = (name: string) => join(postgresFolder()!, name);
  const login = ['-U', 'crawler', '-A', 'scram-sha-256', '--pwfile', passwordFile];
  await promisify(execFile)(
    program('initdb'),
    ['-D', data, '-E', 'UTF8', '--locale=C', '--no-sync', ...login],
    options,
  );

  const [port] = (await freePorts(1)) as [number];
  const address = `postgres://crawler:${PASSWORD}@127.0.0.1:${port}/postgres`;
  const all = { listen_addresses: '127.0.0.1', unix_socket_directories: '', port, ...settings };
  let server: ChildProcess;
  let log = '';
  let crawls = 0;

  /** `store` chooses the crawl whose tables the statement sees. */
  async function query(sql: string, store = address) {
    const schema = ['crawldeck', new URL(store).searchParams.get('crawl')].filter(Boolean).join('_');
    const client = new pg.Client({ connectionString: store, options: `-c search_path=${schema},public` });
    client.on('error', () => undefined);
    try {
      await client.connect();
      return (await client.query(sql)).rows;
    } finally {
      await client.end();
    }
  }

  async function start() {
    const flags = Object.entries(all).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
    server = spawn(program('postgres'), ['-D', data, ...flags], { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
    server.stderr!.setEncoding('utf8').on('data', (text) => (log += text));
    while (!(await query('SELECT').catch(() => false))) {
      if (server.exitCode !== null) throw new Error(`PostgreSQL did not start: ${log}`);
      await sleep(50);
    }
  }

  /** Ends the server at once, with no checkpoint, as a crash would. */
  async function crash() {
    if (server.exitCode !== null || server.signalCode !== null) return;
    server.kill('SIGQUIT');
    await once(server, 'exit');
  }

  const endWithProcess = () => server.kill('SIGQUIT');
  process.once('exit', endWithProcess);
  await start();
  return {
    address,
    port,
    query,
    start,
    crash,
    pid: () => server.pid!,
    log: () => log,
    /** The address of a crawl that does not exist yet. */
    newStore: () => `${address}?crawl=c${++crawls}`,
    async close() {
      process.off('exit', endWithProcess);
      await crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;
