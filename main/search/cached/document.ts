const POLICY = "default-src 'none'; style-src 'unsafe-inline'; form-action 'none'; base-uri 'none'";

const STYLE = `
  :root { color-scheme: light dark }
  body { font: 15px/1.55 system-ui, sans-serif; max-width: 52rem; margin: 1.5rem auto; padding: 0 1rem; overflow-wrap: break-word }
  h1, h2, h3, h4 { line-height: 1.25 }
  pre { overflow-x: auto; padding: .6rem; background: #8881 }
  pre.plain { white-space: pre-wrap; background: none }
  table { border-collapse: collapse }
  td, th { border: 1px solid #8885; padding: .2rem .5rem; vertical-align: top }
  blockquote { margin-left: 0; padding-left: 1rem; border-left: 3px solid #8885 }
  .link { text-decoration: underline; text-decoration-color: #888 }
  .image { font-style: italic }
  mark { background: #ffe066; color: #000 }
  mark.current { background: #ff9632 }`;

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function wholeDocument(title: string, language: string | null, body: string): string {
  return `<!doctype html>
<html${language ? ` lang="${escapeHtml(language)}"` : ''}><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${escapeHtml(title)}</title><style>${STYLE}</style></head>
<body>${body}</body></html>`;
}
