import { app, Menu, type ContextMenuParams, type MenuItemConstructorOptions as Item } from 'electron';
import { screenNames, type MenuAction } from '../../shared/bridge.ts';
import type { Language } from '../../shared/codes/phrases.ts';
import { label, type LabelName } from './labels.ts';

type Role = Extract<LabelName, Item['role']>;

const separator: Item = { type: 'separator' };

function roleItem(role: Role, language: Language): Item {
  return { role, label: label(role, language) };
}

export function applicationMenu(language: Language, send: (action: MenuAction) => void): Menu {
  const menu = (name: LabelName, submenu: Item[]): Item => ({ label: label(name, language), submenu });
  const roles = (...names: Role[]): Item[] => names.map((role) => roleItem(role, language));
  const action = (type: Exclude<MenuAction['type'], 'screen' | 'notice'>, key?: string): Item => ({
    id: type,
    label: label(type, language),
    accelerator: key && `CmdOrCtrl+${key}`,
    click: () => send({ type }),
  });
  // The digits 1 to 9 were taken when these screens came, and Ctrl+0 resets the zoom.
  const lettered: Partial<Record<string, string>> = { changes: 'D', pages: 'T' };
  const numbered = screenNames.filter((screen) => !lettered[screen]);
  const screens = screenNames.map<Item>((screen) => ({
    id: screen,
    label: label(screen, language),
    accelerator: `CmdOrCtrl+${lettered[screen] ?? numbered.indexOf(screen) + 1}`,
    click: () => send({ type: 'screen', screen }),
  }));

  const opening = [
    action('new-crawl', 'N'),
    action('open-folder', 'O'),
    action('import-archives'),
    action('start-demo'),
  ];
  const preferences = action('preferences', ',');
  const developerTools = app.isPackaged ? [] : roles('toggleDevTools');
  const everywhere = [
    menu('edit', [
      ...roles('undo', 'redo'),
      separator,
      ...roles('cut', 'copy', 'paste', 'selectAll'),
      separator,
      action('find', 'F'),
    ]),
    menu('crawl', [
      action('pause-or-resume', 'P'),
      action('stop', '.'),
      action('recrawl'),
      action('quick-recrawl'),
      separator,
      action('inspect', 'L'),
    ]),
    menu('view', [
      action('library', 'Shift+L'),
      ...screens,
      separator,
      { ...roleItem('zoomIn', language), accelerator: 'CmdOrCtrl+=' },
      ...roles('zoomOut', 'resetZoom', 'togglefullscreen'),
      ...developerTools,
    ]),
  ];

  return Menu.buildFromTemplate(
    process.platform === 'darwin'
      ? [
          { label: app.name, submenu: [...roles('about'), preferences, separator, ...roles('hide', 'quit')] },
          menu('file', opening),
          ...everywhere,
          menu('window', roles('minimize', 'close')),
        ]
      : [
          menu('file', [...opening, separator, preferences, separator, ...roles('quit')]),
          ...everywhere,
          menu('help', roles('about')),
        ],
  );
}

/** Only our own items have an id. */
export function greyOut(ids: string[]): void {
  const items = Menu.getApplicationMenu()?.items.flatMap(({ submenu }) => submenu?.items ?? []) ?? [];
  for (const item of items) if (item.id) item.enabled = !ids.includes(item.id);
}

/** Electron gives text no menu of its own. */
export function showTextMenu(language: Language, { isEditable, selectionText }: ContextMenuParams): void {
  if (!isEditable && !selectionText) return;
  const roles: Role[] = isEditable ? ['cut', 'copy', 'paste', 'selectAll'] : ['copy'];
  Menu.buildFromTemplate(roles.map((role) => roleItem(role, language))).popup();
}
