import type { PageLink } from '../../model/link.ts';
import { decodeBody, type DecodedBody } from '../decode.ts';
import type { Cut, ParsedPage, ReadTask } from '../page.ts';
import { contentTypeOf, sniffFormat, type SniffedFormat } from '../sniff.ts';

export type ParsedBody =
  | { kind: 'page'; page: ParsedPage; assets?: PageLink[]; needsScript?: boolean }
  | { kind: 'sitemap'; links: PageLink[]; cut?: Cut }
  | { kind: 'stylesheet'; assets: PageLink[] }
  | { kind: 'not-text' };

/** A row of the table in parse-body.ts. */
export interface Format {
  /** The fetcher downloads these content types; under a vague type such as `octet-stream`, these paths. */
  download?: { types?: RegExp; paths: RegExp };
  /** A small body can take much time and memory, as a PDF can, so it is read on a thread of its own. */
  isCompressed?: boolean;
  matches(body: Body): boolean;
  /** Throws where the body is damaged. */
  parse(body: Body): ParsedBody | Promise<ParsedBody>;
}

/** A response as the formats see it. It is decoded at most once, and only if a format asks for its text. */
export class Body {
  readonly contentType: string | null;
  readonly sniffed: SniffedFormat;
  private cache: DecodedBody | undefined;

  constructor(readonly task: ReadTask) {
    this.contentType = contentTypeOf(task);
    this.sniffed = sniffFormat(task.body, this.contentType);
  }

  get decoded(): DecodedBody {
    return (this.cache ??= decodeBody(this.task.body, this.contentType));
  }
}
