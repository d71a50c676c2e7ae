// A site that is built as React sites are: modules in chunks, a route loaded on demand, a web font, and data from an API.
import { build } from 'esbuild';
import { readFileSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { packageFile } from '../../main/util/package-files.ts';
import { address, type Application } from '../traps/apps/application.ts';
import { prose } from '../traps/apps/content.ts';

const BIRDS = ['curlew', 'avocet'];
const SOURCES = {
  'main.jsx': `import { lazy, Suspense, use } from 'react';
    import { createRoot } from 'react-dom/client';
    import '@fontsource-variable/inter';
    import './main.css';
    const Chart = lazy(() => import('./chart.jsx'));
    const loading = fetch('/api' + location.pathname + '?t=' + Date.now()).then((answer) => answer.json());
    function Page() {
      const { title, text, picture, counts } = use(loading);
      return <main><h1>{title}</h1><p>{text}</p><Chart counts={counts} /><img src={picture} width="600" /></main>;
    }
    createRoot(document.body).render(<Suspense><Page /></Suspense>);`,
  'chart.jsx': `import { Bar, BarChart, XAxis, YAxis } from 'recharts';
    export default ({ counts }) => <BarChart width={600} height={240} data={counts}>
      <XAxis dataKey="year" /><YAxis /><Bar dataKey="count" fill="teal" isAnimationActive={false} /></BarChart>;`,
  'main.css': `body { font-family: 'Inter Variable'; background: linen } main { margin: auto; width: 600px }`,
};
const SHELL = `<!doctype html><link rel="stylesheet" href="/main.css"><script type="module" src="/main.js"></script>
  <body><noscript>${BIRDS.map((bird) => `<a href="/birds/${bird}">${bird}</a>`).join(' ')}</noscript>`;
const TYPES: Record<string, string> = { '.js': 'text/javascript', '.css': 'text/css', '.woff2': 'font/woff2' };

function dataOf(path: string) {
  const counts = [...path].map((letter, n) => ({ year: 2000 + n, count: letter.charCodeAt(0) % 17 }));
  return JSON.stringify({ title: path, text: prose(path), picture: '/media/picture.png', counts });
}

export const reactApp: Application = {
  needs: {},
  async install({ folder }) {
    for (const [name, source] of Object.entries(SOURCES)) writeFileSync(join(folder, name), source);
    const { outputFiles } = await build({
      ...{ entryPoints: [join(folder, 'main.jsx')], nodePaths: [packageFile('node_modules')], outdir: '/' },
      ...{ bundle: true, splitting: true, minify: true, write: false, format: 'esm', jsx: 'automatic' },
      loader: { '.woff2': 'file' },
    });
    const answerTo = (path: string): [type: string, body: string | Uint8Array] => {
      const file = outputFiles.find((output) => output.path === path);
      if (file) return [TYPES[extname(path)]!, file.contents];
      if (path.startsWith('/media/')) return ['image/png', readFileSync(packageFile('docs', 'images', 'monitor.png'))];
      return path.startsWith('/api/') ? ['application/json', dataOf(path.slice('/api'.length))] : ['text/html', SHELL];
    };
    return {
      backend: async ({ url = '' }) => {
        const [type, body] = answerTo(url.replace(/\?.*/, ''));
        return { status: 200, headers: { 'content-type': type }, body: Buffer.from(body) };
      },
      root: '/',
      pages: BIRDS.map((bird) => ({ word: bird, own: address(`/birds/${bird}`) })),
    };
  },
};
