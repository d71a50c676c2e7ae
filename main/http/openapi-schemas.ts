// The contract's zod schemas as JSON Schema.
import { z } from 'zod';
import * as actions from '../../shared/actions.ts';
import * as changes from '../../shared/changes.ts';
import * as contract from '../../shared/commands.ts';
import { ServiceEvent } from '../../shared/events.ts';
import * as pages from '../../shared/pages.ts';
import { Problem } from '../../shared/problem.ts';
import * as progress from '../../shared/progress.ts';
import * as report from '../../shared/report.ts';
import * as rules from '../../shared/rules.ts';
import * as search from '../../shared/search.ts';
import * as settings from '../../shared/settings.ts';
import * as urls from '../../shared/urls.ts';

export type JsonSchema = z.core.JSONSchema.BaseSchema;

/** What these export has a name in the reference. Any other schema is written out where it is used. */
const NAMED = [
  actions,
  changes,
  contract,
  pages,
  progress,
  report,
  rules,
  search,
  settings,
  urls,
  { Problem, ServiceEvent },
];

export const refTo = (name: string): JsonSchema => ({ $ref: `#/components/schemas/${name}` });

/** zod states the range of a safe integer on every integer. An answer may gain fields, so none is forbidden. */
function tidy(schema: JsonSchema, isAnswer: boolean): void {
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (isAnswer && schema.additionalProperties === false) delete schema.additionalProperties;
}

export function requestSchema(input: z.ZodType): JsonSchema {
  const { $schema, ...schema } = z.toJSONSchema(input, {
    io: 'input',
    unrepresentable: 'any',
    override: ({ jsonSchema }) => tidy(jsonSchema, false),
  });
  return schema;
}

/** The schemas of all answers by name, and the reference to each of these outputs. */
export function answerSchemas(outputs: Record<string, z.ZodType>): {
  schemas: Record<string, JsonSchema>;
  refOf(output: z.ZodType): JsonSchema;
} {
  const names = z.registry<{ id: string }>();
  const exported = NAMED.flatMap((module) => Object.entries<unknown>(module));
  for (const [id, schema] of [...exported, ...Object.entries(outputs)])
    if (schema instanceof z.ZodType && !names.has(schema)) names.add(schema, { id });
  const { schemas } = z.toJSONSchema(names, {
    io: 'output',
    unrepresentable: 'any',
    uri: (id) => `#/components/schemas/${id}`,
    override: ({ jsonSchema }) => tidy(jsonSchema, true),
  });
  const bare = Object.entries(schemas).map(([name, { $schema, $id, id, ...schema }]) => [name, schema] as const);
  return { schemas: Object.fromEntries(bare), refOf: (output) => refTo(names.get(output)?.id ?? '') };
}
