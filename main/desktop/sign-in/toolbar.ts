import type { WebContents } from 'electron';
import type { Language } from '../../../shared/codes/phrases.ts';
import { labelsIn } from './labels.ts';

export const TOOLBAR_HEIGHT = 84;

const ACTIONS = ['back', 'reload', 'cancel', 'use'] as const;
export type ToolbarAction = (typeof ACTIONS)[number];

const STYLE = `
  :root { color-scheme: light dark; font: 13px system-ui, sans-serif; --line: light-dark(#d5d9e0, #363b44); }
  body { box-sizing: border-box; height: ${TOOLBAR_HEIGHT}px; margin: 0; padding: 10px 12px 0; overflow: hidden;
    background: light-dark(#f5f6f8, #1b1e24); color: light-dark(#1b1f27, #e4e7ec); border-bottom: 1px solid var(--line); }
  nav { display: flex; gap: 8px; }
  button, #place { box-sizing: border-box; height: 32px; padding: 0 12px; border: 1px solid var(--line); border-radius: 6px;
    background: light-dark(#fff, #252931); color: inherit; font: inherit; line-height: 30px; white-space: nowrap; }
  #use { border-color: #2563eb; background: #2563eb; color: #fff; font-weight: 600; }
  #place { flex: 1; min-width: 0; overflow: hidden; text-overflow: ellipsis; }
  #path, #note { color: light-dark(#59616e, #a3abb8); }
  #warning:not(:empty) { margin-right: 8px; color: light-dark(#92400e, #fbbf24); }
  #note { margin: 10px 2px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  #note.problem { color: light-dark(#b91c1c, #fca5a5); }`;

/** Our part of the sign-in window: the address, which the site cannot draw over, and the buttons. It has no preload. */
export class Toolbar {
  private readonly loaded: Promise<void>;

  constructor(
    private readonly contents: WebContents,
    private readonly language: Language,
    onAction: (action: ToolbarAction) => void,
  ) {
    const label = labelsIn(language);
    const [back, reload, cancel, use] = ACTIONS.map(
      (action) => `<button id="${action}" onclick="console.info(this.id)">${label(action)}</button>`,
    );
    const place = '<div id="place"><span id="warning"></span><strong id="host"></strong><span id="path"></span></div>';
    const html = `<!doctype html><html lang="${language}"><meta charset="utf-8"><style>${STYLE}</style>
      <nav>${back}${reload}${place}${cancel}${use}</nav><p id="note" role="status"></p>`;
    contents.on('console-message', ({ message }) => {
      const action = ACTIONS.find((name) => name === message);
      if (action) onAction(action);
    });
    this.loaded = contents.loadURL(`data:text/html;charset=utf-8,${encodeURIComponent(html)}`).catch(() => undefined);
  }

  /** `problem` takes the place of the hint. */
  show(address: string, problem?: string): void {
    const label = labelsIn(this.language);
    const { protocol, host = '', pathname = '' } = URL.parse(address) ?? {};
    const warning = protocol === 'http:' ? label('notEncrypted') : '';
    const texts = { warning, host, path: pathname, note: problem ?? label('hint') };
    const script = `for (const [id, text] of ${JSON.stringify(Object.entries(texts))}) document.getElementById(id).textContent = text;
      document.getElementById('note').className = '${problem ? 'problem' : ''}';`;
    // It fails if the window has closed meanwhile.
    this.loaded.then(() => this.contents.executeJavaScript(script)).catch(() => undefined);
  }
}
