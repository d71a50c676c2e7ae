// Changes to node-fetch's source, made alike in the bundles and in the tests.

export const NODE_FETCH_ENTRY = /node-fetch[\\/]src[\\/]index\.js$/;

const EDITS = [
  // The pipeline to a second stream costs more than the rest of a request: it even makes a DOMException when it ends.
  [/let body = pump\(response_, new PassThrough\(\), error => \{[^]*?\}\);/, 'let body = response_;'],
  // The fetcher reads the headers from Node's own response, and needs no two copies of them.
  [/fromRawHeaders\(response_\.rawHeaders\)/, 'new Headers()'],
  // Node's parser says whether a chunked body is whole.
  [/fixResponseChunkedTransferBadEnding\(request_, error => \{[^]*?\}\);/, ''],
];

export function leanNodeFetch(source) {
  return EDITS.reduce((text, [pattern, replacement]) => {
    if (!pattern.test(text)) throw new Error(`node-fetch has changed, and no longer matches ${pattern}`);
    return text.replace(pattern, replacement);
  }, source);
}
