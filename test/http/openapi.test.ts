import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, onTestFinished, test } from 'vitest';
import { gatewayRoutes, startGateway } from '../../main/http/gateway.ts';
import { openApiDocument } from '../../main/http/openapi.ts';
import { commands } from '../../shared/commands.ts';
import { crawl } from '../support/crawl.ts';
import { serveZoo } from '../table/site.ts';

interface Operation {
  operationId: string;
  description: string;
  security?: unknown[];
  requestBody?: { content: Record<string, { schema: { required?: string[] } }> };
  responses: Record<string, { $ref?: string }>;
}
type Document = { paths: Record<string, Record<string, Operation>>; components: { schemas: Record<string, object> } };

const operationsOf = ({ paths }: Document) =>
  Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })),
  );

test('the reference is valid OpenAPI 3.1, and describes every command and every route', async () => {
  const document: Document = JSON.parse(JSON.stringify(openApiDocument()));
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');
  // The validator leaves the schemas within to JSON Schema's own.
  const ajv = new Ajv2020();
  for (const [name, schema] of Object.entries(document.components.schemas))
    expect(ajv.validateSchema(schema), name).toBe(true);

  const operations = operationsOf(document);
  const { routes } = gatewayRoutes({ dispatch: async () => ({}), subscribe: () => () => undefined }, 'token');
  const served = routes
    .filter(({ method }) => method !== 'ALL')
    .flatMap(({ method, path }) =>
      path === '/api/:name' ? Object.keys(commands).map((name) => `POST /api/${name}`) : `${method} ${path}`,
    );
  expect(new Set(operations.map(({ method, path }) => `${method} ${path}`))).toEqual(new Set(served));
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  expect(operations.filter(({ description }) => description.length < 10)).toEqual([]);
});

test("the gateway's answers are as its reference says", async () => {
  const site = await serveZoo();
  const { dispatch, id, recrawl, events } = await crawl(site.url());
  site.routes['/stoat'] = { status: 404 };
  await recrawl();
  const { origin, address, close } = await startGateway({ dispatch, subscribe: () => () => undefined, crawl: id });
  onTestFinished(close);
  const document = (await (await fetch(`${origin}/openapi.json`)).json()) as Document;
  const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(document, 'api');
  const check = (pointer: string, value: unknown) => {
    const validate = ajv.getSchema(`api${pointer}`);
    expect(validate, pointer).toBeDefined();
    expect(validate!(value) || validate!.errors, pointer).toBe(true);
  };

  async function ask(
    method: string,
    path: string,
    { body = undefined as object | undefined, query = new URL(address).search } = {},
  ) {
    const response = await fetch(origin + path + query, { method, body: body && JSON.stringify(body) });
    const { responses } = document.paths[path]![method.toLowerCase()]!;
    const status = response.status in responses ? response.status : 'default';
    const operation = `#/paths/${path.replaceAll('/', '~1')}/${method.toLowerCase()}`;
    const type = response.headers.get('content-type')!.split(';')[0]!;
    const answer = type === 'application/json' ? await response.json() : await response.text();
    check(
      `${responses[status]?.$ref ?? `${operation}/responses/${status}`}/content/${type.replace('/', '~1')}/schema`,
      answer,
    );
    if (body && response.ok) check(`${operation}/requestBody/content/application~1json/schema`, body);
    return response.status;
  }

  for (const { method, path, security } of operationsOf(document)) {
    if (method !== 'GET' || path === '/api/events') continue;
    expect(await ask(method, path, { query: '?q=otter' }), path).toBe(security ? 200 : 401);
    expect(await ask(method, path), path).toBe(200);
  }
  const url = site.url('/otter');
  const bodies = {
    ...{
      status: {},
      getSetup: {},
      getPreferences: {},
      history: {},
      diagnostics: {},
      report: {},
      recentUrls: {},
      mcpCommand: {},
    },
    ...{ why: { url }, inspect: { url }, cachedCopy: { url }, pageMarkdown: { url }, listVersions: { url } },
    ...{ search: { query: 'otter' }, exportChunk: { what: 'urls' }, hostRobots: { host: '127.0.0.1' } },
    ...{ previewBlock: { rule: '/otter' }, block: { rule: '/otter' }, listActions: {}, undo: {} },
  };
  const lists = operationsOf(document).filter(
    ({ operationId, requestBody }) =>
      operationId.startsWith('list') && !requestBody!.content['application/json']!.schema.required,
  );
  for (const { path } of lists) expect(await ask('POST', path, { body: {} }), path).toBe(200);
  for (const [name, body] of Object.entries(bodies))
    expect(await ask('POST', `/api/${name}`, { body }), name).toBe(200);
  expect(await ask('POST', '/api/why', { body: {} })).toBe(400);
  expect(await ask('POST', '/api/why', { body: { url }, query: '' })).toBe(401);
  expect(await ask('GET', '/api/search', { query: '?q=a&limit=0' })).toBe(400);
  for (const event of events) check('#/components/schemas/ServiceEvent', JSON.parse(JSON.stringify(event)));
});
