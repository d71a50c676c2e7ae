// Bundles the app into dist/. `node scripts/build.js main` leaves out the renderer.
import { build } from 'esbuild';
import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { leanNodeFetch, NODE_FETCH_ENTRY } from './lean-node-fetch.js';
import { bundledLicences } from './licences.js';
import { unbundledPackages } from './unbundled.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const metafiles = [];

/** zod's messages in fifty languages would be parsed at every start, and only the English ones are used. */
const withoutZodLocales = {
  name: 'without-zod-locales',
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

/** node-fetch brings it for versions of Node.js that had no web streams. */
const withoutStreamsPolyfill = {
  name: 'without-streams-polyfill',
  setup: ({ onLoad }) => onLoad({ filter: /fetch-blob[\\/]streams\.cjs$/ }, () => ({ contents: '' })),
};

const withLeanNodeFetch = {
  name: 'with-lean-node-fetch',
  setup: ({ onLoad }) =>
    onLoad({ filter: NODE_FETCH_ENTRY }, ({ path }) => ({ contents: leanNodeFetch(readFileSync(path, 'utf8')) })),
};

/** htmlparser2 ships its enums as objects, so its tokenizer would look up a dozen states for each character of a tag. */
const withTokenizerConstants = {
  name: 'with-tokenizer-constants',
  setup: ({ onLoad }) =>
    onLoad({ filter: /htmlparser2[\\/]dist[\\/]Tokenizer\.js$/ }, ({ path }) => {
      const source = readFileSync(path, 'utf8');
      const members = [...source.matchAll(/(\w+)\[\1\["(\w+)"\] = (\d+)\]/g)];
      const values = new Map(members.map(([, owner, name, value]) => [`${owner}.${name}`, value]));
      return { contents: source.replace(/(?<![.\w])[A-Z]\w+\.\w+/g, (member) => values.get(member) ?? member) };
    }),
};

async function bundle(options) {
  const { metafile } = await build({
    bundle: true,
    plugins: [withoutZodLocales, withoutStreamsPolyfill, withLeanNodeFetch, withTokenizerConstants],
    sourcemap: true,
    metafile: true,
    logLevel: 'warning',
    ...options,
  });
  metafiles.push(metafile);
}

async function buildMain() {
  rmSync('dist/chunks', { recursive: true, force: true });
  await bundle({
    entryPoints: {
      cli: 'main/cli/main.ts',
      desktop: 'main/desktop/main.ts',
      'service-thread': 'main/desktop/service-thread.ts',
      'query-thread': 'main/service/queries/query-thread.ts',
      'lookup-process': 'main/crawl/fetch/lookup-process.ts',
      'read-thread': 'main/service/reading/read-thread.ts',
    },
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    platform: 'node',
    target: 'node20',
    format: 'esm',
    splitting: true,
    external: ['electron', ...unbundledPackages],
    // Bundled CommonJS packages still call require() for Node's own modules.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  });
  await bundle({
    entryPoints: { 'replay-client': 'renderer/replay-client/main.ts' },
    outdir: 'dist',
    sourcemap: false,
  });
  chmodSync('dist/cli.js', 0o755);
}

async function buildWindow() {
  // A sandboxed preload must be one CommonJS file.
  await bundle({
    entryPoints: { preload: 'main/desktop/preload.ts' },
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    external: ['electron'],
  });
  await bundle({
    entryPoints: { app: 'renderer/main.tsx' },
    outdir: 'dist/renderer',
    format: 'esm',
    minify: true,
    define: { 'process.env.NODE_ENV': '"production"' },
    loader: { '.svg': 'dataurl', '.woff2': 'dataurl' },
  });
  copyFileSync('renderer/index.html', 'dist/renderer/index.html');
}

if (process.argv[2] === 'main') {
  await buildMain();
} else {
  await Promise.all([buildMain(), buildWindow()]);
  writeFileSync('dist/THIRD-PARTY-LICENCES.txt', bundledLicences(metafiles));
}
