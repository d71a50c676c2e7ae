import { escapeUTF8 } from 'entities/escape';
import type { Language } from '../../shared/codes/phrases.ts';
import { withoutControls } from '../../shared/plain-text.ts';

/** Crawled text, made safe to stand in HTML. */
export const text = (crawled: string): string => escapeUTF8(withoutControls(crawled));

/** The start of an HTML file that runs nothing and requests nothing, up to its first heading. */
export const startOfFile = (title: string, style: string, language: Language): string => `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${text(title)}</title>
<style>${style}</style>
<h1>${text(title)}</h1>`;
