// The gateway's routes that are not commands, for its reference. A test fails if one is missing here.
import type { z } from 'zod';
import { commands } from '../../shared/commands.ts';
import { SearchRequest } from '../../shared/search.ts';
import { refTo, requestSchema, type JsonSchema } from './openapi-schemas.ts';

export type Operation = Record<string, unknown>;

export const answer = (description: string, type: string, schema: JsonSchema = { type: 'string' }): object => ({
  description,
  content: { [type]: { schema } },
});

export const objectOf = (properties: Record<string, JsonSchema>): JsonSchema => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
});

export const replyOf = (value: JsonSchema): object =>
  answer('It was done.', 'application/json', objectOf({ ok: { const: true }, value }));

const failure = (description: string): object =>
  answer(description, 'application/json', objectOf({ ok: { const: false }, problem: refTo('Problem') }));

export const FAILURES = {
  400: failure('Wrong input.'),
  401: failure('No token, or a wrong one.'),
  403: answer("The request's `Host` or `Origin` is not the gateway's own.", 'text/plain'),
  409: failure('It cannot be done now.'),
  413: failure('The body is too large.'),
  500: failure('A fault in Crawldeck.'),
};

export const failuresOf = (...statuses: (keyof typeof FAILURES)[]): object =>
  Object.fromEntries(statuses.map((status) => [status, { $ref: `#/components/responses/${status}` }]));

/** The gateway fills in `crawl`. */
export function requestBody(input: z.ZodType): object {
  const { required: all = [], ...schema } = requestSchema(input);
  const required = all.filter((name) => name !== 'crawl');
  const isRequired = required.length > 0;
  return {
    required: isRequired,
    content: { 'application/json': { schema: { ...schema, ...(isRequired && { required }) } } },
  };
}

const { query, ...narrowing } = requestSchema(SearchRequest).properties ?? {};
const CRAWL: JsonSchema = { type: 'string', description: 'The `id` of one crawl, where the whole library is served.' };
const SEARCH_FIELDS = { q: query, ...narrowing, crawl: CRAWL };

const inQuery = (fields: Record<string, unknown>): object[] =>
  Object.entries(fields).map(([name, schema]) => ({ name, in: 'query', schema }));

const PROBLEM = answer(
  '400: wrong input. 404: no such crawl.',
  'application/json',
  objectOf({ problem: refTo('Problem') }),
);
const RESULTS_PAGE = {
  200: answer('The page.', 'text/html'),
  default: answer('The page, with an error.', 'text/html'),
};

const open = (operationId: string, description: string, responses: object, more: Operation = {}): Operation => ({
  operationId,
  description,
  tags: ['Without a token'],
  security: [],
  ...more,
  responses: { ...responses, ...failuresOf(403) },
});

const withToken = (operationId: string, description: string, responses: object): Operation => ({
  operationId,
  description,
  tags: ['With the token'],
  responses: { ...failuresOf(401, 403), ...responses },
});

export const otherRoutes: Record<string, Record<string, Operation>> = {
  '/search': {
    get: open('getSearchPage', 'A page of results that needs no script.', RESULTS_PAGE, {
      parameters: inQuery(SEARCH_FIELDS),
    }),
    post: open('postSearchPage', 'The same page, for a form.', RESULTS_PAGE, {
      requestBody: {
        content: { 'application/x-www-form-urlencoded': { schema: { type: 'object', properties: SEARCH_FIELDS } } },
      },
    }),
  },
  '/api/search': {
    get: open(
      'getSearch',
      'Searches what is being served.',
      { 200: answer('The results.', 'application/json', refTo('SearchAnswer')), default: PROBLEM },
      { parameters: inQuery(SEARCH_FIELDS) },
    ),
  },
  '/changes.atom': {
    get: open(
      'getChangesFeed',
      'The latest changes, with what differs in each.',
      { 200: answer('An Atom feed.', 'application/atom+xml'), default: PROBLEM },
      { parameters: inQuery({ crawl: CRAWL }) },
    ),
  },
  '/opensearch.xml': {
    get: open('getOpenSearch', 'Lets a browser add the crawl as a search engine.', {
      200: answer('An OpenSearch description.', 'application/opensearchdescription+xml'),
    }),
  },
  '/openapi.json': {
    get: open('getOpenApi', 'This reference.', { 200: answer('OpenAPI 3.1.', 'application/json', { type: 'object' }) }),
  },
  '/': {
    get: withToken('getApp', "The app's interface.", {
      200: answer('The page.', 'text/html'),
      401: answer('No token, or a wrong one.', 'text/plain'),
    }),
  },
  '/app.js': {
    get: open('getAppScript', "The interface's script.", { 200: answer('The script.', 'text/javascript') }),
  },
  '/app.css': { get: open('getAppStyles', "The interface's styles.", { 200: answer('The styles.', 'text/css') }) },
  '/api/status': {
    get: withToken('getStatus', 'The status of the crawl being served.', {
      200: replyOf(refTo('Status')),
      ...failuresOf(400, 409, 500),
    }),
  },
  '/api/replay/address': {
    post: {
      ...withToken('getReplayAddress', 'Serves the saved site on a port of its own, and gives the address of a page.', {
        200: replyOf({ type: 'string' }),
        ...failuresOf(400, 409, 500),
      }),
      requestBody: requestBody(commands.replayStart.input),
    },
  },
  '/api/events': {
    get: withToken('getEvents', 'Progress and other events of every crawl, as they happen.', {
      200: answer('Server-sent events. The `data` of each is a `ServiceEvent` as JSON.', 'text/event-stream'),
    }),
  },
};
