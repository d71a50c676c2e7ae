import fetch, { type Response } from 'node-fetch';
import type { ClientRequest, IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import type { AddressBook } from './address-book.ts';
import { isFileToKeep, planBody, type BodyPlan } from './body-plan.ts';
import type { Connections, Route } from './connections.ts';
import { Deadline } from './deadline.ts';
import { download } from './download.ts';
import { codeOf, connectionFailure, lastingFailure, transientFailure } from './failures.ts';
import { downloadFile } from './file-download.ts';
import { decodeLocation, requestHeaders, responseHeaders, type Identity } from './headers.ts';
import { isOnlyAPart } from './ranges.ts';
import type { FetchFailure, FetchRequest, FetchResponse, FetchResult, FileSink } from './types.ts';

/** The status of an error or a redirect is the answer; its body is not worth a longer wait than this. */
const OPTIONAL_BODY_MS = 2000;

export interface Transport extends Identity {
  addressBook: AddressBook;
  connections: Connections;
  viaProxy: boolean;
}

/** One request, from the look-up to the last byte. Whichever comes first ends it: the answer, the deadline or an abort. */
export class Exchange {
  readonly result: Promise<FetchResult>;
  private resolve!: (result: FetchResult) => void;
  private readonly startedAt = Date.now();
  private readonly startedTick = performance.now();
  private readonly deadline: Deadline;
  private outgoing: ClientRequest | undefined;
  private incoming: IncomingMessage | undefined;
  /** The answer without its body, where that is good enough should the body fail. */
  private fallback: FetchResponse | undefined;
  private isDripping = false;
  private isSent = false;
  private isOver = false;

  constructor(
    private readonly url: URL,
    private readonly request: FetchRequest,
    private readonly transport: Transport,
  ) {
    this.result = new Promise((resolve) => (this.resolve = resolve));
    this.deadline = new Deadline(transport.settings.timeout, () => this.timeOut());
    request.signal.addEventListener('abort', this.abort);
    this.run().catch((error: unknown) => this.fail(connectionFailure(error, url.hostname)));
  }

  readonly abort = (): void => this.end({ kind: 'aborted' });

  private async run(): Promise<void> {
    const { url, request, transport } = this;
    const isLeftToProxy = transport.viaProxy && transport.addressBook.isNamed(url);
    const addresses = isLeftToProxy ? [] : await transport.addressBook.find(url);
    if (this.isOver) return;
    if (!Array.isArray(addresses)) return this.fail(addresses);

    const { sent, stored } = requestHeaders(url, request, transport);
    const response = await this.send({ url, addresses, fresh: false }, sent).catch((error: unknown) => {
      if (this.isOver || !this.metStaleSocket(error)) throw error;
      return this.send({ url, addresses, fresh: true }, sent);
    });
    if (this.isOver || !this.incoming) return;
    if (transport.viaProxy && response.status === 407) return this.end(proxyRefusal(407));

    const { rawHeaders, headers } = this.incoming;
    const answer: FetchResponse = {
      kind: 'response',
      status: response.status,
      requestHeaders: stored,
      headers: responseHeaders(rawHeaders),
      body: null,
      location: headers.location === undefined ? null : decodeLocation(headers.location),
      setCookie: headers['set-cookie'] !== undefined && transport.cookies.accept(headers['set-cookie'], url),
      startedAt: this.startedAt,
      responseMs: Math.round(performance.now() - this.startedTick),
    };
    await this.readBody(answer, response.body as Readable, this.incoming);
  }

  private send(route: Route, headers: Record<string, string>): Promise<Response> {
    const agent = this.transport.connections.agentFor(route, (outgoing) => this.watch(outgoing));
    // The lenient parser is the only one that reads header lines which end in a bare LF.
    return fetch(route.url.href, { agent, headers, redirect: 'manual', compress: false, insecureHTTPParser: true });
  }

  private watch(outgoing: ClientRequest): void {
    this.outgoing = outgoing;
    outgoing.on('response', (incoming) => this.takeOver(outgoing, incoming));
    outgoing.on('finish', () => {
      if (this.isSent || this.isOver) return;
      this.isSent = true;
      this.request.onSent?.();
    });
    outgoing.on('upgrade', (_incoming, socket) => {
      socket.destroy();
      this.fail(lastingFailure('bad-response', { detail: 'a switch of protocols' }));
    });
    outgoing.on('proxyConnect', ({ statusCode = 200 }: { statusCode?: number }) => {
      if (statusCode !== 200) this.fail(proxyRefusal(statusCode));
    });
  }

  /**
   * From here on Node's parser alone says whether the body is whole. node-fetch would drop a body that has stray
   * bytes after it or ends in a trailer, and would take a reset for the end of one that has no declared length.
   */
  private takeOver(outgoing: ClientRequest, incoming: IncomingMessage): void {
    this.incoming = incoming;
    delete incoming.headers['transfer-encoding'];
    outgoing.removeAllListeners('error').on('error', () => {
      if (!incoming.complete) incoming.destroy(new Error('cut short'));
    });
  }

  /** The server closed a kept connection just as we used it, which says nothing about the server or the page. */
  private metStaleSocket(error: unknown): boolean {
    return this.outgoing?.reusedSocket === true && /^(ECONNRESET|EPIPE|ECONNABORTED)$/.test(codeOf(error));
  }

  private async readBody(answer: FetchResponse, stream: Readable, incoming: IncomingMessage): Promise<void> {
    const { maxBytes } = this.transport.settings;
    const plan = planBody(this.request, this.url, answer.status, incoming.headers['content-type'], maxBytes);
    const { keeper } = this.request;
    if (isOnlyAPart(answer.status, incoming.headers['content-range']) && this.request.purpose !== 'check')
      return this.fail(transientFailure('bad-response', { detail: 'only a part of the body' }));
    if (keeper && answer.status < 300 && isFileToKeep(plan, incoming.headers) && keeper.mayKeep(answer.headers))
      return this.keepFile(answer, stream, incoming, keeper, plan);
    if (plan?.need === 'optional') {
      this.fallback = answer;
      this.deadline.shortenTo(OPTIONAL_BODY_MS);
    }
    const body = plan ? await download(stream, incoming, plan, (bytes) => this.onChunk(bytes)) : null;
    // What has arrived in full is drained, so that the connection can be kept.
    if (incoming.complete) stream.resume();
    if (body === null || Buffer.isBuffer(body)) this.end({ ...answer, body });
    else this.fail(body);
  }

  private async keepFile(
    answer: FetchResponse,
    stream: Readable,
    incoming: IncomingMessage,
    keeper: FileSink,
    text: BodyPlan | undefined,
  ): Promise<void> {
    const { maxFileBytes: limit, timeout } = this.transport.settings;
    const meanwhile = async (work: Promise<void> | undefined): Promise<void> => {
      this.deadline.pause();
      await work;
      this.deadline.restart(timeout);
    };
    const onChunk = (bytes: number): Promise<void> => meanwhile(this.request.onBytes?.(bytes));
    const kept = await downloadFile(stream, incoming, { keeper, limit, text, onChunk, meanwhile });
    if (Buffer.isBuffer(kept)) this.end({ ...answer, body: kept });
    else if ('kind' in kept) this.fail(kept);
    else this.end({ ...answer, file: kept });
  }

  private onChunk(bytes: number): Promise<void> | undefined {
    if (this.isOver) return undefined;
    this.isDripping = this.deadline.remainingMs < this.transport.settings.timeout / 2;
    const wait = this.request.onBytes?.(bytes);
    if (!wait) return undefined;
    this.deadline.pause();
    const resume = (): void => this.deadline.resume();
    return wait.then(resume, resume);
  }

  /** A body that was still arriving late in its time would do the same again; one that fell silent may not. */
  private timeOut(): void {
    const failure = this.isDripping ? lastingFailure : transientFailure;
    this.fail(failure('timeout', { timeout: this.transport.settings.timeout }));
  }

  private fail(failure: FetchFailure): void {
    this.end(this.fallback ?? { ...failure, status: this.incoming?.statusCode ?? null });
  }

  private end(result: FetchResult): void {
    if (this.isOver) return;
    this.isOver = true;
    this.deadline.cancel();
    this.request.signal.removeEventListener('abort', this.abort);
    if (result.kind !== 'response' || !this.incoming?.complete) this.outgoing?.destroy();
    this.resolve(result);
  }
}

/** The proxy's own status must not be taken for the site's. */
function proxyRefusal(status: number): FetchFailure {
  return transientFailure('connection-failed', { detail: `the proxy answered ${status}` });
}
