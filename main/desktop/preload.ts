import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { channels, type Bridge } from '../../shared/bridge.ts';

function subscribe<Message>(channel: string, listener: (message: Message) => void): () => void {
  // The IPC event itself would hand the page all of ipcRenderer.
  const relay = (_event: unknown, message: Message): void => listener(message);
  ipcRenderer.on(channel, relay);
  return () => void ipcRenderer.off(channel, relay);
}

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(channels.call, name, input),
  chooseFolder: () => ipcRenderer.invoke(channels.chooseFolder),
  chooseArchives: () => ipcRenderer.invoke(channels.chooseArchives),
  pathOf: (file) => webUtils.getPathForFile(file as File),
  saveExport: (request, id) => ipcRenderer.invoke(channels.saveExport, request, id),
  cancelExport: (id) => ipcRenderer.invoke(channels.cancelExport, id),
  revealFolder: (crawl) => ipcRenderer.invoke(channels.revealFolder, crawl),
  openOutside: (url) => ipcRenderer.invoke(channels.openOutside, url),
  openSignIn: (request) => ipcRenderer.invoke(channels.openSignIn, request),
  controlReplay: (request) => ipcRenderer.invoke(channels.controlReplay, request),
  greyMenuItems: (items) => ipcRenderer.invoke(channels.greyMenuItems, items),
  onEvent: (listener) => subscribe(channels.onEvent, listener),
  onExportProgress: (listener) => subscribe(channels.onExportProgress, listener),
  onReplay: (listener) => subscribe(channels.onReplay, listener),
  onMenu: (listener) => subscribe(channels.onMenu, listener),
};

contextBridge.exposeInMainWorld('crawldeck', bridge);
