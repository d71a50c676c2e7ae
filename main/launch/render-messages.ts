import type { HeaderList } from '../../shared/urls.ts';

/** Makes the app a host of hidden windows for one crawler, in place of the desktop app. Its value is a scratch folder. */
export const RENDER_HOST_SWITCH = '--render-host=';

/** Bodies travel in base64, since Node.js and Electron share no binary format of messages. */
export interface RenderResponse {
  status: number;
  headers: HeaderList;
  body: string;
}

export interface PageRequest {
  url: string;
  /** `data` is what a script can read: fetch, XMLHttpRequest and the like. */
  kind: 'code' | 'data';
  headers: Record<string, string>;
}

export interface PageToRender extends RenderResponse {
  url: string;
  userAgent: string;
  acceptLanguage: string;
  maxCharacters: number;
}

export type ToHost =
  | { type: 'render'; job: number; slot: number; page: PageToRender }
  | { type: 'answer'; request: number; answer: RenderResponse | null }
  | { type: 'abandon'; job: number };

export type FromHost =
  | { type: 'ready' }
  | ({ type: 'request'; job: number; request: number } & PageRequest)
  | { type: 'rendered'; job: number; html: string }
  | { type: 'failed'; job: number; detail: string };
