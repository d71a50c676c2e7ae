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

/** Whether its type or its name says that it is in a format of the table. */
function claimsToBeReadable(path: string, headers: HeaderList): boolean {
  return isReadableType(mediaTypeOf(contentTypeOf({ headers }))) || isReadablePath(givenFileName(headers) || path);
}

/** Whether the first bytes are worth a look whatever the type says, as for `image/gif` from `download.do`. */
export function mayBeDocument(path: string, headers: HeaderList): boolean {
  if (headerValue(headers, 'content-disposition') !== undefined || claimsToBeReadable(path, headers)) return true;
  const type = mediaTypeOf(contentTypeOf({ headers }));
  return !STREAM_TYPE.test(type) && !(/^(?:image|font|text)\//.test(type) && OTHER_FILE_ENDING.test(path));
}
