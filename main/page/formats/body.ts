import type { PageLink } from '../../model/link.ts';
import { decodeBody, type DecodedBody } from '../decode.ts';
import type { Compound } from '../documents/compound.ts';
import { Inflater } from '../documents/inflater.ts';
import { signatureOf, withoutLeadingBlanks, type Signature } from '../documents/signature.ts';
import type { Zip } from '../documents/zip.ts';
import { fileNameOf } from '../file-name.ts';
import type { Cut, ParsedPage, ReadTask } from '../page.ts';
import type { LoadingPage } from '../script/imports.ts';
import { contentTypeOf, sniffFormat, type SniffedFormat } from '../sniff.ts';

export type ParsedBody =
  | { kind: 'page'; page: ParsedPage; assets?: PageLink[]; loadingPage?: LoadingPage; needsScript?: boolean }
  | { kind: 'sitemap'; links: PageLink[]; cut?: Cut }
  | { kind: 'stylesheet' | 'script'; assets: PageLink[] }
  | { kind: 'not-text' };

/** The table itself, for an archive to read its files with. */
export interface FormatTable {
  isReadablePath(path: string): boolean;
  parse(body: Body): Promise<ParsedBody>;
}

/** A row of the table in parse-body.ts. */
export interface Format {
  /** What `type:` finds it by. A web page has none. */
  type?: string;
  /** The fetcher downloads these content types; under a vague type such as `octet-stream`, these paths. */
  download?: { types?: RegExp; paths: RegExp };
  /** A small body can take much time and memory, as a PDF can, so it is read on a thread of its own. */
  isCompressed?: boolean;
  /** It is a file that a page attaches, and not itself one of the site's pages. */
  isAttachment?: boolean;
  matches(body: Body): boolean;
  /** Tells apart the formats that share a container, by what is in it. */
  confirms?(body: Body): Promise<boolean>;
  /** Throws where the body is damaged. */
  parse(body: Body, table: FormatTable): ParsedBody | Promise<ParsedBody>;
}

/** A response as the formats see it. It is decoded or opened at most once, and only if a format asks for that. */
export class Body {
  readonly contentType: string | null;
  readonly sniffed: SniffedFormat;
  readonly signature: Signature | undefined;
  readonly inflater: Inflater;
  /** How many archives it lies in. */
  readonly depth: number;
  private readonly cache: { name?: string; decoded?: DecodedBody; zip?: Promise<Zip>; compound?: Promise<Compound> } =
    {};

  constructor(
    readonly task: ReadTask,
    within?: { archive: Body; name: string },
  ) {
    this.contentType = contentTypeOf(task);
    this.sniffed = sniffFormat(task.body, this.contentType);
    this.signature = signatureOf(task.body);
    this.inflater = within?.archive.inflater ?? new Inflater(task.body.byteLength);
    this.depth = within ? within.archive.depth + 1 : 0;
    this.cache.name = within?.name;
  }

  get name(): string {
    return (this.cache.name ??= fileNameOf(this.task.url, this.task.headers));
  }

  get decoded(): DecodedBody {
    return (this.cache.decoded ??= decodeBody(this.task.body, this.contentType));
  }

  get zip(): Promise<Zip> {
    return (this.cache.zip ??= import('../documents/zip.ts').then(({ Zip }) => Zip.open(this.bytes, this.inflater)));
  }

  get compound(): Promise<Compound> {
    return (this.cache.compound ??= import('../documents/compound.ts').then(
      ({ Compound }) => new Compound(this.bytes),
    ));
  }

  get bytes(): Buffer {
    return withoutLeadingBlanks(this.task.body);
  }
}
