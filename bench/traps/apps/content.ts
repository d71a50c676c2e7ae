// What the applications are filled with. The same seed always gives the same text.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { randomFrom, range } from '../random.ts';
import { run } from './servers.ts';

const VOCABULARY = range(5000).map((rank) => randomFrom(`word ${rank}`).word());
const SENTENCE_WORDS = 12;

/** Sentences in which a few words are common and most are rare, as in a language. */
export function prose(seed: string, words = 60) {
  const random = randomFrom(seed);
  const word = () => VOCABULARY[Math.floor(VOCABULARY.length ** (random.between(0, 9999) / 10_000)) - 1]!;
  return range(words, 1)
    .map((at) => word() + (at % SENTENCE_WORDS === 0 ? '.' : ''))
    .join(' ');
}

export const nameOf = (seed: string) => randomFrom(`name ${seed}`).word() + randomFrom(`ending ${seed}`).word();

export function titleOf(seed: string, words = 2) {
  const names = range(words).map((at) => randomFrom(`title ${seed} ${at}`).word());
  return names.join(' ').replace(/^./, (first) => first.toUpperCase());
}

export const dayAt = (days: number) => new Date(Date.UTC(2021, 1, 1 + days, 8 + (days % 10), (days * 11) % 60));

/** A word that stands in one piece of content alone. */
export const markerOf = (seed: string) => `qx${randomFrom(`marker ${seed}`).characters('aeioubdfglmnprst', 10)}k`;
export const MARKERS = /qx[a-z]{10}k/g;

export function writeText(file: string, text: string | Buffer) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

const FOLDERS = ['', 'docs/', 'src/', 'src/core/', 'src/core/io/', 'tests/'];

/** 24 files in 40 commits. Each commit rewrites some lines of up to three files; a file's last has its marker. */
export function history() {
  const paths = range(24).map((n) => `${FOLDERS[n % FOLDERS.length]}${nameOf(`file ${n}`)}.txt`);
  const touched = range(40).map((n) => new Set([n % 24, (n * 7) % Math.min(n + 1, 24), (n * n) % Math.min(n + 1, 5)]));
  const commits = touched.map((files, n) => ({
    author: `${titleOf(`author ${n % 3}`)} <dev${n % 3}@example.invalid>`,
    seconds: dayAt(n * 9).getTime() / 1000,
    word: markerOf(`commit ${n}`),
    message: `${titleOf(`commit ${n}`, 4)}\n\n${prose(`commit ${n}`, 24)} ${markerOf(`commit ${n}`)}\n`,
    changes: [...files].map((file) => {
      const path = paths[file]!;
      const revision = touched.slice(0, n + 1).filter((each) => each.has(file)).length;
      const lines = range(14 + 2 * revision).map((at) =>
        prose(`${path} ${at} ${at % 7 === revision % 7 && revision}`, 9),
      );
      if (touched.findLastIndex((each) => each.has(file)) === n) lines.push(`${prose(path, 6)} ${markerOf(path)}`);
      return { path, text: `${lines.join('\n')}\n` };
    }),
  }));
  return { files: paths.map((path) => ({ path, word: markerOf(path) })), commits };
}

/** Writes `history` as a bare git repository, with a second branch and four tags. */
export function gitRepository(folder: string) {
  const { files, commits } = history();
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const stream = commits.flatMap(({ author, seconds, message, changes }, n) => [
    `commit refs/heads/master\nmark :${n + 1}\ncommitter ${author} ${seconds} +0000\n${data(message)}`,
    ...changes.map(({ path, text }) => `M 644 inline ${path}\n${data(text)}`),
    n % 10 === 8 ? `\nreset refs/tags/v0.${Math.ceil(n / 10)}\nfrom :${n + 1}\n\n` : '\n',
  ]);
  run('git', ['init', '-q', '--bare', '-b', 'master', folder]);
  run('git', ['-C', folder, 'fast-import', '--quiet'], {
    input: `${stream.join('')}reset refs/heads/stable\nfrom :30\n\n`,
  });
  const hashes = run('git', ['-C', folder, 'rev-list', '--reverse', 'master']).trim().split('\n');
  return { files, commits: commits.map(({ word }, n) => ({ word, hash: hashes[n]! })) };
}
