import type { WebStorage } from '../../shared/sign-in.ts';
import type { HeaderList } from '../../shared/urls.ts';

/** Makes the app a host of hidden windows for one crawler, in place of the desktop app. Its value is a scratch folder. */
export const RENDER_HOST_SWITCH = '--render-host=';

/** A cookie that scripts may read. With no `domain` it is for the page's host alone. */
export interface ScriptCookie {
  name: string;
  value: string;
  path: string;
  domain?: string;
  secure: boolean;
}

/** Bodies travel in base64, since Node.js and Electron share no binary format of messages. */
export interface RenderResponse {
  status: number;
  headers: HeaderList;
  body: string;
  /** All that the page may read by now. */
  cookies?: ScriptCookie[];
}

export interface PageRequest {
  url: string;
  /** `data` is what a script can read: fetch, XMLHttpRequest and the like. */
  kind: 'code' | 'data';
  headers: Record<string, string>;
  post?: { type: string; body: string };
  /** What the page's scripts have set while it loaded, in the form of Set-Cookie. */
  cookies?: string[];
}

/** Presses the control with this number, or with null scrolls on. */
export interface Step {
  press: number | null;
}

/** Sent when the page has loaded, with its DOM and cookies, and after each step. */
export interface StepEnd {
  html?: string;
  cookies?: string[];
  /** The images, media and fonts that the page has asked for since the last one. The browser fetches none. */
  embedded: string[];
  /** Where its frames were sent while it loaded. */
  frames?: string[];
  /** A `StepReport`, unless the page has tampered with it. */
  report: unknown;
}

export interface PageToRender extends RenderResponse {
  url: string;
  userAgent: string;
  acceptLanguage: string;
  maxCharacters: number;
  /** The DOM must look right without its scripts, so it gets the style rules that only they hold. */
  keepsStyles: boolean;
  /** What the page's origin had stored when the operator signed in. */
  storage?: WebStorage;
}

export type ToHost =
  | { type: 'render'; job: number; slot: number; page: PageToRender }
  | { type: 'answer'; request: number; answer: RenderResponse | null }
  | { type: 'step'; job: number; step: Step | null }
  | { type: 'abandon'; job: number };

export type FromHost =
  | { type: 'ready' }
  | ({ type: 'request'; job: number; request: number } & PageRequest)
  | ({ type: 'step-end'; job: number } & StepEnd)
  /** Null: the DOM is as it was sent before the first step. */
  | { type: 'rendered'; job: number; html: string | null }
  | { type: 'failed'; job: number; detail: string };
