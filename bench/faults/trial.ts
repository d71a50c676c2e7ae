import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { serveGeneratedWeb, type GeneratedWeb, type WebShape } from '../support/generated-web.ts';
import { crawldeckCommand, inScratch } from '../support/timed.ts';

const MAX_WAIT_MS = 120_000;

export async function until(what: string, isSo: () => unknown) {
  for (const deadline = performance.now() + MAX_WAIT_MS; !(await isSo()); await sleep(2))
    if (performance.now() > deadline) throw new Error(`Waited in vain for ${what}.`);
}

/** One crawl folder and one web to crawl, with the real command line between them. */
export class Trial {
  readonly data: string;
  readonly library: string;
  readonly crawlArguments: string[];
  private readonly env: NodeJS.ProcessEnv;
  private readonly running = new Set<() => Promise<unknown>>();

  static run<Result>(shape: WebShape, work: (trial: Trial) => Promise<Result>) {
    return inScratch(async (scratch) => {
      const trial = new Trial(await serveGeneratedWeb(shape), shape, scratch);
      try {
        return await work(trial);
      } finally {
        for (const kill of trial.running) await kill();
        await trial.web.close();
      }
    });
  }

  private constructor(
    readonly web: GeneratedWeb,
    readonly shape: WebShape,
    readonly scratch: string,
  ) {
    const roots = join(scratch, 'roots.txt');
    writeFileSync(roots, web.roots.join('\n'));
    this.data = join(scratch, 'crawl');
    this.crawlArguments = ['crawl', '--seeds', roots, '--delay', '0', '--timeout', '3000'];
    this.library = join(scratch, 'library');
    this.env = { ...process.env, CRAWLDECK_HOME: this.library };
  }

  /** `node`: options for Node.js itself. */
  start(args: string[], { node = [] as string[] } = {}) {
    const [program, ...rest] = crawldeckCommand(...args, '--data', this.data, '--json');
    const child = spawn(program!, [...node, ...rest], { env: this.env, stdio: ['ignore', 'ignore', 'pipe'] });
    const started = { pid: child.pid!, said: '', over: false };
    child.stderr.setEncoding('utf8').on('data', (text) => (started.said += text));
    const closed = once(child, 'close').then(([code]) => ((started.over = true), code as number | null));
    const kill = () => (child.kill('SIGKILL'), closed);
    const succeeded = async () => {
      await until(`${args[0]} to end`, () => started.over);
      if ((await closed) !== 0) throw new Error(`${args[0]} failed: ${started.said}`);
    };
    this.running.add(kill);
    return Object.assign(started, { kill, succeeded });
  }

  async ask<Answer>(...args: string[]): Promise<Answer> {
    const [program, ...rest] = crawldeckCommand(...args, '--data', this.data, '--json');
    return JSON.parse((await promisify(execFile)(program!, rest, { env: this.env })).stdout);
  }

  /** Resolves after that many further requests, or when the process has ended. */
  requests(count: number, process: { over: boolean }) {
    const goal = this.web.log.length + count;
    return until(`${count} requests`, () => process.over || this.web.log.length >= goal);
  }
}
