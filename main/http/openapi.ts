// The gateway's reference. It is made from the command table when it is asked for, so it cannot be out of date.
import { commands } from '../../shared/commands.ts';
import { VERSION } from '../../shared/version.ts';
import { FAILURES, failuresOf, otherRoutes, replyOf, requestBody, type Operation } from './openapi-routes.ts';
import { answerSchemas } from './openapi-schemas.ts';

const INTRODUCTION = `The API of \`crawldeck serve\`, which listens on 127.0.0.1 only.

Each command is \`POST /api/COMMAND\`, with its input as JSON. Where the input names no \`crawl\`, the one being served is \
used, except by \`search\`. The token is in the address that \`serve\` prints, and is new at each start. Times are in ms \
since 1970. Later releases may add fields to any answer.`;

export function openApiDocument(origin = 'http://127.0.0.1:8080'): Record<string, unknown> {
  const table = Object.entries(commands);
  const answerName = (name: string): string => `${name.charAt(0).toUpperCase()}${name.slice(1)}Output`;
  const { schemas, refOf } = answerSchemas(
    Object.fromEntries(table.map(([name, { output }]) => [answerName(name), output])),
  );
  const paths = { ...otherRoutes };
  for (const [name, { about, input, output }] of table) {
    const post: Operation = {
      operationId: name,
      description: about,
      tags: ['Commands'],
      requestBody: requestBody(input),
      responses: { 200: replyOf(refOf(output)), ...failuresOf(400, 401, 403, 409, 413, 500) },
    };
    paths[`/api/${name}`] = { ...paths[`/api/${name}`], post };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Crawldeck', version: VERSION, description: INTRODUCTION },
    servers: [{ url: origin }],
    security: [{ bearer: [] }, { query: [] }],
    paths,
    components: {
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer' },
        query: { type: 'apiKey', in: 'query', name: 'token' },
      },
      responses: FAILURES,
      schemas,
    },
  };
}
