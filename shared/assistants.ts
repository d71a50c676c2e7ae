import { z } from 'zod';

/** How an assistant starts the MCP server of this installation. */
export const McpCommand = z.object({
  command: z.string(),
  args: z.array(z.string()),
  env: z.record(z.string(), z.string()).optional(),
});
export type McpCommand = z.infer<typeof McpCommand>;

/** The form of settings that most assistants read. */
export const assistantConfig = (crawldeck: McpCommand): string =>
  JSON.stringify({ mcpServers: { crawldeck } }, null, 2);
