// Runs applications on loopback, behind a relay that counts what is asked of them.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const MAX_START_MS = 180_000;

interface Options {
  env?: Record<string, string>;
  cwd?: string;
  input?: string;
  uid?: number;
}

export interface Answer {
  status: number;
  headers: OutgoingHttpHeaders;
  body: Buffer;
}

export type Backend = (request: IncomingMessage) => Promise<Answer>;

const withEnvironment = ({ env, ...options }: Options) => ({ ...options, env: { ...process.env, ...env } });

export const run = (program: string, args: string[], options: Options = {}) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 26, ...withEnvironment(options) });

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

function listens(address: number | string) {
  const socket = typeof address === 'number' ? connect(address, '127.0.0.1') : connect(address);
  return once(socket, 'connect').then(
    () => Boolean(socket.destroy()),
    () => false,
  );
}

/** The servers of one application. */
export class Servers {
  private readonly groups: number[] = [];

  /** Resolves once it listens at a port or socket file. */
  async start(address: number | string, program: string, args: string[], options: Options = {}) {
    const child = spawn(program, args, { stdio: 'ignore', detached: true, ...withEnvironment(options) });
    await once(child, 'spawn');
    if (this.groups.push(child.pid!) === 1) process.once('exit', this.stop);
    for (const end = Date.now() + MAX_START_MS; !(await listens(address)); await sleep(100))
      if (child.exitCode !== null || Date.now() > end) throw new Error(`${program} did not start.`);
  }

  /** Starts a server with the arguments for a free port, and answers from it. */
  async http(program: string, args: (port: number) => string[], options?: Options): Promise<Backend> {
    const port = await freePort();
    await this.start(port, program, args(port), options);
    return forwardTo(port);
  }

  php(root: string, sessions: string, env: Options['env'] = {}) {
    const settings = ['opcache.enable_cli=1', `session.save_path=${sessions}`].flatMap((setting) => ['-d', setting]);
    return this.http('php', (port) => [...settings, '-S', `127.0.0.1:${port}`, '-t', root], { env, cwd: root });
  }

  readonly stop = () => {
    process.off('exit', this.stop);
    for (const group of this.groups.splice(0)) {
      try {
        process.kill(-group, 'SIGKILL');
      } catch {
        // It has ended by itself.
      }
    }
  };
}

export const forwardTo =
  (port: number): Backend =>
  async (incoming) => {
    const headers = { ...incoming.headers, 'accept-encoding': 'identity', connection: 'close' };
    const onward = request({ host: '127.0.0.1', port, path: incoming.url, method: incoming.method, headers });
    const [reply] = (await once(incoming.pipe(onward), 'response')) as [IncomingMessage];
    const { connection: _connection, 'transfer-encoding': _encoding, ...kept } = reply.headers;
    return { status: reply.statusCode!, headers: kept, body: Buffer.concat(await reply.toArray()) };
  };

/** Answers from a CGI program that is mounted at the path `script`. */
export function cgi(program: string, script: string, env: Record<string, string>): Backend {
  return async ({ url, headers: { host } }) => {
    const { pathname, search, hostname, port } = new URL(`http://${host}${url}`);
    if (!pathname.startsWith(script)) return { status: 404, headers: {}, body: Buffer.from('Not found') };
    const server = { GATEWAY_INTERFACE: 'CGI/1.1', HTTP_HOST: host, SERVER_NAME: hostname, SERVER_PORT: port };
    const asked = { REQUEST_METHOD: 'GET', REQUEST_URI: url, SCRIPT_NAME: script, QUERY_STRING: search.slice(1) };
    const child = spawn(program, {
      env: {
        PATH: process.env.PATH,
        ...server,
        ...asked,
        PATH_INFO: decodeURIComponent(pathname.slice(script.length)),
        ...env,
      },
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const output = Buffer.concat(await child.stdout.toArray());
    const [head = ''] = /^[^]*?\r?\n\r?\n/.exec(output.toString('latin1')) ?? [];
    const fields = [...head.matchAll(/^([\w-]+): *(.*)/gm)].map(([, name, value]) => [name!.toLowerCase(), value!]);
    const { status = '200', ...headers } = Object.fromEntries(fields) as Record<string, string>;
    return { status: parseInt(status), headers, body: output.subarray(head.length) };
  };
}
