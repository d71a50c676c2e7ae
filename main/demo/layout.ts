import type { Host, Link, Page } from './pages.ts';

const STYLE =
  'body{font:17px/1.6 system-ui,sans-serif;max-width:42em;margin:2em auto;padding:0 1em}' +
  'nav a{margin-right:1em}th{text-align:left;padding-right:2em}';

function escape(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
}

function anchor({ text, href }: Link): string {
  return `<a href="${escape(href)}">${escape(text)}</a>`;
}

function paragraph(text: string): string {
  return `<p>${escape(text).replace(/\[(.+?)\]\((.+?)\)/g, '<a href="$2">$1</a>')}</p>`;
}

/** The texts name other hosts without a port, which is known only once the server listens. */
export function renderPage(
  host: Host,
  { title, facts = {}, paragraphs = [], links = [], form = '' }: Page,
  port: string,
): string {
  const rows = Object.entries(facts).map(
    ([name, value]) => `<tr><th>${escape(name)}</th><td>${escape(value)}</td></tr>`,
  );
  const html = `<!doctype html>
<html lang="${host.language}">
<head><meta charset="utf-8"><title>${escape(title)}</title><style>${STYLE}</style></head>
<body>
<nav>${[{ text: host.name, href: '/' }, ...host.menu].map(anchor).join(' ')}</nav>
<main>
<h1>${escape(title)}</h1>
${paragraphs.map(paragraph).join('\n')}${form}
${rows.length > 0 ? `<table>${rows.join('')}</table>` : ''}
<ul>${links.map((link) => `<li>${anchor(link)}</li>`).join('\n')}</ul>
</main>
</body>
</html>`;
  return html.replace(/(href="http:\/\/\w+\.test)\//g, `$1:${port}/`);
}
