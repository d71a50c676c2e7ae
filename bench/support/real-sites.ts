import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram } from '../../scripts/system-packages.js';
import { freePorts } from '../../test/support/ports.ts';

export interface SiteRequest {
  path: string;
  status: number;
  /** The size of the body. */
  bytes: number;
}

export interface RealSite {
  name: string;
  root: string;
  folder: string;
  requests(): SiteRequest[];
  clearLog(): void;
}

/** Documentation that Debian packages install: real sites that need no network. */
export const REAL_SITES = [
  { name: 'python', debianPackage: 'python3.11-doc', folder: '/usr/share/doc/python3.11/html' },
  { name: 'postgresql', debianPackage: 'postgresql-doc-15', folder: '/usr/share/doc/postgresql-doc-15/html' },
  { name: 'handbook', debianPackage: 'debian-handbook', folder: '/usr/share/doc/debian-handbook/html' },
];

/** Blocks all but loopback. The sites link to files on the web, which a crawl with assets would request. */
export const ONLY_LOOPBACK = 're:^https?://([^1]|1[^2]|12[^7])';

const START_TIMEOUT_MS = 20_000;

/** `/a/` and `/a/index.html` are one file. */
export const fileOf = ({ path }: SiteRequest) => path.replace(/\?.*/, '').replace(/\/$/, '/index.html');

/** The HTML files that were sent, with their sizes. */
export function htmlPages(requests: SiteRequest[]) {
  const sent = requests.filter((request) => request.status === 200 && fileOf(request).endsWith('.html'));
  return new Map(sent.map((request) => [fileOf(request), request.bytes]));
}

/** Serves each site with nginx on a loopback port of its own. The handbook's root is a listing of its languages. */
export async function serveRealSites(): Promise<{ sites: RealSite[]; close(): Promise<void> }> {
  const program = findProgram('nginx');
  const missing = REAL_SITES.filter(({ folder }) => !existsSync(folder)).map((site) => site.debianPackage);
  if (!program || missing.length > 0) {
    throw new Error(`Install these Debian packages first: ${[...missing, program ? '' : 'nginx-light'].join(' ')}`);
  }

  const scratch = mkdtempSync(join(tmpdir(), 'crawldeck-nginx-'));
  const ports = await freePorts(REAL_SITES.length);
  const servers = REAL_SITES.map((site, n) => ({ ...site, port: ports[n]!, log: join(scratch, `${site.name}.log`) }));
  writeFileSync(join(scratch, 'nginx.conf'), configuration(servers));
  const nginx = spawn(program, ['-p', scratch, '-c', 'nginx.conf', '-e', 'stderr'], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const ended = once(nginx, 'exit');
  const kill = () => nginx.kill();
  process.once('exit', kill);

  async function close() {
    process.off('exit', kill);
    kill();
    await ended;
    rmSync(scratch, { recursive: true, force: true });
  }

  await untilListening(nginx, ports.at(-1)!).catch(async (error) => {
    await close();
    throw error;
  });
  const sites = servers.map(({ name, folder, port, log }) => ({
    name,
    folder,
    root: `http://127.0.0.1:${port}/`,
    requests: () => readLog(log),
    clearLog: () => truncateSync(log),
  }));
  return { sites, close };
}

/** One process and relative paths, so that it needs no privilege and touches nothing outside its folder. */
function configuration(servers: { port: number; folder: string; log: string }[]) {
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`);
  const blocks = servers.map(
    ({ port, folder, log }) => `server { listen 127.0.0.1:${port}; root "${folder}"; access_log "${log}" brief; }`,
  );
  return `daemon off; master_process off; pid nginx.pid; error_log stderr crit;
    events {}
    http {
      include /etc/nginx/mime.types;
      default_type application/octet-stream;
      autoindex on;
      # By this header a server lets linkchecker ask more than ten times a second.
      add_header LinkChecker welcome always;
      log_format brief escape=none '$status $body_bytes_sent $request_uri';
      ${[...temporary, ...blocks].join('\n')}
    }`;
}

function readLog(file: string): SiteRequest[] {
  return [...readFileSync(file, 'utf8').matchAll(/^(\d+) (\d+) (.*)$/gm)].map(([, status, bytes, path]) => ({
    path: path!,
    status: Number(status),
    bytes: Number(bytes),
  }));
}

async function untilListening(nginx: ChildProcess, port: number) {
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (nginx.exitCode === null && Date.now() < deadline) {
    const socket = connect(port, '127.0.0.1');
    try {
      await once(socket, 'connect');
      return;
    } catch {
      await sleep(25);
    } finally {
      socket.destroy();
    }
  }
  throw new Error('nginx did not start.');
}
