import fetch, { type Response } from 'node-fetch';
import { X509Certificate } from 'node:crypto';
import type { ClientRequest, IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { TLSSocket } from 'node:tls';
import type { AddressGuard, Route } from './address-guard.ts';
import { isFileToKeep, isPartialContent, planBody, type BodyPlan } from './body-plan.ts';
import type { Connections } from './connections.ts';
import type { Cookies } from './cookies.ts';
import { Deadline } from './deadline.ts';
import { endWithConnection } from './declared-length.ts';
import { download } from './download.ts';
import { codeOf, connectionFailure, permanentFailure, transientFailure } from './failures.ts';
import { falseImageIn } from './false-image.ts';
import { downloadFile, timeEarnedMs } from './file-download.ts';
import { decodeLocation, requestHeaders, responseHeaders, type Identity } from './headers.ts';
import { isMissingIssuer, onUnverifiedChain, type Issuers } from './issuers.ts';
import type { FetchFailure, FetchRequest, FetchResponse, FetchResult, FileSink } from './types.ts';

/** For an error or a redirect the status is what matters, so its body is not waited for longer than this. */
const MAX_OPTIONAL_BODY_MS = 2000;

export interface Transport extends Identity {
  addressGuard: AddressGuard;
  connections: Connections;
  cookies: Cookies;
  issuers: Issuers;
}

/** One request, from the look-up to the last byte. The response, the deadline or an abort ends it. */
export class Exchange {
  readonly result: Promise<FetchResult>;
  private resolve!: (result: FetchResult) => void;
  private readonly startedAt = Date.now();
  private readonly startedTick = performance.now();
  private readonly deadline: Deadline;
  private outgoing: ClientRequest | undefined;
  private incoming: IncomingMessage | undefined;
  /** The response without its body, to return if an optional body fails. */
  private fallback: FetchResponse | undefined;
  /** The last certificate of a chain that could not be verified. */
  private unverified: Buffer | undefined;
  private certificateEndsAt: number | undefined;
  private isTrickling = false;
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
    const route = await transport.addressGuard.route(url);
    if (this.isOver) return;
    if ('kind' in route) return this.fail(route);

    const { sent, stored } = requestHeaders(url, request, transport);
    const { status, body } = await this.send(route, sent, false).catch(async (error: unknown) => {
      const mayWorkNow = this.metStaleSocket(error) || (await this.fetchedMissingIssuer(error));
      if (this.isOver || !mayWorkNow) throw error;
      return this.send(route, sent, true);
    });
    if (this.isOver || !this.incoming) return;
    if (route.proxy && status === 407) return this.end(proxyRefusal(407));

    const { rawHeaders, headers } = this.incoming;
    const response: FetchResponse = {
      kind: 'response',
      status,
      requestHeaders: stored,
      headers: responseHeaders(rawHeaders),
      body: null,
      location: headers.location === undefined ? null : decodeLocation(headers.location),
      setCookie:
        !request.ignoreCookies &&
        headers['set-cookie'] !== undefined &&
        transport.cookies.accept(headers['set-cookie'], url, request.choiceCookies),
      startedAt: this.startedAt,
      responseMs: Math.round(performance.now() - this.startedTick),
      certificateEndsAt: this.certificateEndsAt,
    };
    await this.readBody(response, body as Readable, this.incoming);
  }

  private send(route: Route, headers: Record<string, string>, fresh: boolean): Promise<Response> {
    const agent = this.transport.connections.agentFor(this.url, route, fresh, (outgoing) => this.watch(outgoing));
    const post = this.request.post && { method: 'POST', body: Buffer.from(this.request.post.body) };
    // The lenient parser is the only one that reads chunks whose lines end in a bare LF or a space.
    return fetch(this.url.href, {
      ...post,
      agent,
      headers,
      redirect: 'manual',
      compress: false,
      insecureHTTPParser: true,
    });
  }

  private watch(outgoing: ClientRequest): void {
    this.outgoing = outgoing;
    outgoing.on('response', (incoming) => this.takeOver(outgoing, incoming));
    outgoing.on('socket', (socket) => {
      if (socket instanceof TLSSocket && !socket.authorized && !outgoing.reusedSocket)
        onUnverifiedChain(socket, (last) => (this.unverified = last));
    });
    outgoing.on('finish', () => {
      if (this.isSent || this.isOver) return;
      this.isSent = true;
      this.request.onSent?.();
    });
    outgoing.on('upgrade', (_incoming, socket) => {
      socket.destroy();
      this.fail(permanentFailure('bad-response', { detail: 'a switch of protocols' }));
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
    const { certificateEnds } = this.transport.connections;
    this.certificateEndsAt = certificateEnds.of(this.url.origin, incoming.socket, outgoing.reusedSocket);
    delete incoming.headers['transfer-encoding'];
    endWithConnection(incoming);
    outgoing.removeAllListeners('error').on('error', () => {
      if (!incoming.complete) incoming.destroy(new Error('cut short'));
    });
  }

  /** The server closed a kept connection just as we used it, which says nothing about the server or the page. */
  private metStaleSocket(error: unknown): boolean {
    return this.outgoing?.reusedSocket === true && /^(ECONNRESET|EPIPE|ECONNABORTED)$/.test(codeOf(error));
  }

  private async fetchedMissingIssuer(error: unknown): Promise<boolean> {
    if (this.isOver || !this.unverified || !isMissingIssuer(codeOf(error))) return false;
    return this.transport.issuers.complete(new X509Certificate(this.unverified));
  }

  private async readBody(response: FetchResponse, stream: Readable, incoming: IncomingMessage): Promise<void> {
    const { maxBytes } = this.transport.settings;
    const plan = planBody(this.request, this.url, response, maxBytes);
    const { fileSink } = this.request;
    if (isPartialContent(response.status, incoming.headers['content-range']) && this.request.purpose !== 'check')
      return this.fail(transientFailure('bad-response', { detail: 'only a part of the body' }));
    const isKept = response.status < 300 && isFileToKeep(plan, incoming.headers) && fileSink?.mayKeep(response.headers);
    // Only a crawl that takes assets waits for an image's first bytes.
    const peeks = this.request.stylesheets && response.status === 200 && isImage(incoming);
    if (!isKept && (plan ? plan.need === 'optional' : peeks)) {
      this.fallback = response;
      this.deadline.restart(Math.min(this.deadline.remainingMs, MAX_OPTIONAL_BODY_MS));
    }
    if (peeks) response.falseImage = await falseImageIn(stream, () => incoming.complete);
    if (fileSink && isKept) return this.keepFile(response, stream, incoming, fileSink, plan);
    const body = plan ? await download(stream, incoming, plan, (bytes) => this.onChunk(bytes)) : null;
    if (body === null || Buffer.isBuffer(body)) this.end({ ...response, body });
    else if (body === 'oversized-document') this.end({ ...response, exceedsBytes: maxBytes });
    else this.fail(body);
  }

  private async keepFile(
    response: FetchResponse,
    stream: Readable,
    incoming: IncomingMessage,
    sink: FileSink,
    text: BodyPlan | undefined,
  ): Promise<void> {
    const { maxFileBytes: limit, timeout } = this.transport.settings;
    const withoutTimeout = <Result>(work: Promise<Result>): Promise<Result> => {
      this.deadline.pause();
      return work.finally(() => this.deadline.resume());
    };
    const onChunk = (bytes: number): Promise<void> | undefined => {
      this.deadline.restart(Math.min(timeout, this.deadline.remainingMs + timeEarnedMs(bytes, incoming)));
      return this.onChunk(bytes);
    };
    this.deadline.restart(timeout);
    const kept = await downloadFile(stream, incoming, { sink, limit, text, onChunk, withoutTimeout });
    if (Buffer.isBuffer(kept)) this.end({ ...response, body: kept });
    else if ('kind' in kept) this.fail(kept);
    else this.end({ ...response, file: kept });
  }

  private onChunk(bytes: number): Promise<void> | undefined {
    if (this.isOver) return undefined;
    this.isTrickling = this.deadline.remainingMs < this.transport.settings.timeout / 2;
    const wait = this.request.onBytes?.(bytes);
    if (!wait) return undefined;
    this.deadline.pause();
    const resume = (): void => this.deadline.resume();
    return wait.then(resume, resume);
  }

  /** A body that was still trickling in would do so again, so it is not retried. A silent server may recover. */
  private timeOut(): void {
    const failure = this.isTrickling ? permanentFailure : transientFailure;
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
    else if (!this.incoming.readableEnded) {
      // What has arrived in full is drained first, so that the connection is free for the next request.
      this.incoming.resume();
      return void setImmediate(this.resolve, result);
    }
    this.resolve(result);
  }
}

const isImage = ({ headers }: IncomingMessage): boolean => /^image\//i.test(headers['content-type'] ?? '');

/** The proxy's own status must not be taken for the site's. */
function proxyRefusal(status: number): FetchFailure {
  return transientFailure('connection-failed', { detail: `the proxy answered ${status}` });
}
