// What a response's headers and address say of its format, before there is a body.
import type { HeaderList } from '../../../shared/urls.ts';
import { headerValue } from '../../util/headers.ts';
import { givenFileName } from '../file-name.ts';
import { contentTypeOf, mediaTypeOf } from '../sniff.ts';
import { isReadablePath, isReadableType } from './parse-body.ts';

/** These may never end, or wait long for their first bytes. */
const STREAM_TYPE = /^(?:audio|video|multipart)\/|event-stream|json|script/;
/** An ending that a download script's address does not have. */
const OTHER_FILE_ENDING = /\.(?!(?:do|es|php\d?|aspx?|ashx|jspx?|cgi|pl|act(?:ion)?|html?|docx?|pptx?)$)[a-z\d]{2,5}$/i;

/** Programs, packages and data that are ZIP or compound files inside. Their first bytes are those of a document. */
const PACKAGE_ENDING =
  /\.(?:[jwea]ar|apk[sm]?|xapk|aab|ipa|whl|egg|conda|s?nupkg|vsix|xpi|crx|oxt|ms[ipt]|(?:appx|msix)(?:bundle)?|kmz|3mf|npz|pth?|cbz)$/i;

const typeOf = (headers: HeaderList): string => mediaTypeOf(contentTypeOf({ headers }));

export const isPackage = (path: string, headers: HeaderList): boolean =>
  PACKAGE_ENDING.test(givenFileName(headers) || path);

/** Whether it is sent as a download, has a document's type or name, or comes from what may be a download script. */
export function isLikelyDocument(path: string, headers: HeaderList): boolean {
  if (isPackage(path, headers)) return false;
  if (headerValue(headers, 'content-disposition') !== undefined) return true;
  if (isReadableType(typeOf(headers)) || isReadablePath(path)) return true;
  return !STREAM_TYPE.test(typeOf(headers)) && !OTHER_FILE_ENDING.test(path);
}

/** Whether the first bytes are worth a look, as they are for `image/gif` from `download.do`. */
export function mayBeDocument(path: string, headers: HeaderList): boolean {
  if (isPackage(path, headers)) return false;
  const type = typeOf(headers);
  return isLikelyDocument(path, headers) || (type.startsWith('application/') && !STREAM_TYPE.test(type));
}
