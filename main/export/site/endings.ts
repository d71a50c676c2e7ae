// On a disk there is no Content-Type, so a file's ending alone tells the browser what it is.
import { splitEnding } from '../../../shared/safe-file-name.ts';
import { fileNameOf } from '../../page/file-name.ts';
import { contentTypeOf, mediaTypeOf } from '../../page/sniff.ts';
import type { FileKind } from '../../replay/saved-files.ts';
import type { ReplayCapture } from '../../replay/storage.ts';

/** The endings that a type may have. The first is given to a file that has none of them. */
const BY_KIND = { html: 'html htm', xhtml: 'xhtml', svg: 'svg', css: 'css', script: 'js mjs' };
const BY_TYPE: [type: RegExp, endings: string][] = [
  [/^text\/html$/, 'html htm'],
  [/^text\/css$/, 'css'],
  [/script$/, 'js mjs'],
  [/^image\/p?jpe?g$/, 'jpg jpeg'],
  [/^image\/.*icon$/, 'ico cur'],
  [/^image\/svg/, 'svg'],
  [/^audio\/mpeg$/, 'mp3'],
  [/^audio\/mp4$/, 'm4a mp4'],
  [/^video\/quicktime$/, 'mov'],
  [/pdf$/, 'pdf'],
  [/[/+]json$/, 'json map webmanifest geojson ipynb'],
  [/^(?:text|application)\/(?:(?:rss|atom|rdf)\+)?xml$/, 'xml xsl xsd'],
  [/^text\/plain$/, 'txt csv tsv json vtt srt md woff woff2 ttf otf eot'],
];
/** Types such as `image/webp` and `font/woff2`, which end in their ending. */
const NAMED_AFTER_ENDING = /^(?:image|video|audio|font|text|application)\/(?:x-)?(?:font-)?([a-z\d]{2,5})$/;
/** The ending of a program on the server, which says nothing of what it sent. */
export const SERVER_ENDING = /^\.(?:do|es|php\d?|aspx?|ashx|jspx?|cgi|cfm|act|action|shtml)$/i;
/** Windows acts on these as soon as it shows their folder. A file that was not read as a page must not open as one. */
const UNWANTED = /^(?:lnk|url|scf|ini|inf|x?html?)$/;
const SIGNATURES = Object.entries({ pdf: /^%PDF-/, png: /^\x89PNG/, jpg: /^\xff\xd8\xff/, gif: /^GIF8/ });

/** With its dot. `start` is the beginning of the body, which shows what a file of a vague or wrong type is. */
export function endingOf({ url, headers }: ReplayCapture, kind: FileKind, start: Buffer): string {
  const type = mediaTypeOf(contentTypeOf({ headers }));
  const written = splitEnding(fileNameOf(url, headers))[1].toLowerCase();
  const own = SERVER_ENDING.test(written) ? '' : written.slice(1);
  const shown = SIGNATURES.find(([, signature]) => signature.test(start.toString('latin1', 0, 8)))?.[0];
  const known = kind === 'other' ? BY_TYPE.find(([pattern]) => pattern.test(type))?.[1] : BY_KIND[kind];
  // A download's own name is more to be trusted than `text/html`, which a server's program sends unless told otherwise.
  const isMislabelled = kind === 'other' && type === 'text/html' && own !== '';
  const listed = (shown === 'jpg' ? 'jpg jpeg' : shown) ?? (isMislabelled ? undefined : known);
  if (listed) return `.${listed.split(' ').find((ending) => ending === own) ?? listed.split(' ')[0]}`;
  const named = NAMED_AFTER_ENDING.exec(type)?.[1];
  const ending = (type.startsWith('image/') ? (named ?? own) : own || named) ?? '';
  return ending === '' || UNWANTED.test(ending) ? (type.startsWith('text/') ? '.txt' : '.bin') : `.${ending}`;
}
