import { buildSync } from 'esbuild';
import { packageFile } from '../../main/util/package-files.ts';
import { prose, serveSite, type Answer } from './site.ts';

const APP = `
  import { useEffect, useState } from 'react';
  import { createRoot } from 'react-dom/client';

  function App() {
    const [page, setPage] = useState();
    useEffect(() => {
      fetch('/api' + location.pathname).then((answer) => answer.json()).then(setPage);
    }, []);
    if (!page) return <p>Loading…</p>;
    return (
      <main>
        <title>{page.title}</title>
        <h1>{page.title}</h1>
        <img src="/photo.png" alt="" />
        <p>{page.text}</p>
        <ul>{page.links.map((link) => <li key={link}><a href={link}>{link}</a></li>)}</ul>
      </main>
    );
  }
  createRoot(document.getElementById('root')).render(<App />);`;

const SHELL = `<!doctype html><html><head><script defer src="/app.js"></script></head>
  <body><noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div></body></html>`;

export const script = (body: string): Answer => ({ headers: { 'content-type': 'text/javascript' }, body });
export const json = (value: unknown, headers = {}): Answer => ({
  headers: { 'content-type': 'application/json', ...headers },
  body: JSON.stringify(value),
});

/** Every address answers with one empty shell. React then asks an API for the page: a front page, two lists, four birds. */
export async function serveReactSite() {
  const { outputFiles } = buildSync({
    stdin: { contents: APP, loader: 'jsx', resolveDir: packageFile() },
    jsx: 'automatic',
    define: { 'process.env.NODE_ENV': '"production"' },
    bundle: true,
    minify: true,
    write: false,
  });
  const page = (title: string, ...links: string[]) => ({ title, text: `${title} ${prose(title, 40)}`, links });
  const pages: Record<string, ReturnType<typeof page>> = {
    '/': page('Birds', '/waders', '/owls'),
    '/waders': page('Waders', '/waders/curlew', '/waders/avocet', '/'),
    '/owls': page('Owls', '/owls/tawny', '/owls/eagle', '/'),
    '/waders/curlew': page('Curlew', '/waders'),
    '/waders/avocet': page('Avocet', '/waders'),
    '/owls/tawny': page('Tawny', '/owls'),
    '/owls/eagle': page('수리부엉이', '/owls'),
  };
  const site = await serveSite({
    '/robots.txt': { status: 404 },
    '/app.js': script(outputFiles[0]!.text),
    '/photo.png': { headers: { 'content-type': 'image/png' }, body: 'photo' },
    '*': ({ pathname }, request) => {
      if (pathname.startsWith('/api/')) return json(pages[pathname.slice('/api'.length)] ?? page('Not found'));
      return {
        headers: { etag: '"shell"' },
        ...(request.headers['if-none-match'] ? { status: 304 } : { body: SHELL }),
      };
    },
  });
  return { site, pages };
}
