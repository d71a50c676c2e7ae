import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished } from 'vitest';
import type { McpCommand } from '../../shared/assistants.ts';

/** The SDK's own client. Anything on standard output that is not the protocol fails the test. */
export async function connectAssistant(command: McpCommand) {
  const client = new Client({ name: 'test', version: '1' });
  const errors: Error[] = [];
  client.onerror = (error) => errors.push(error);
  onTestFinished(async () => {
    await client.close();
    expect(errors).toEqual([]);
  });
  await client.connect(new StdioClientTransport({ ...command, stderr: 'ignore' }));

  async function call(name: string, input: Record<string, unknown> = {}) {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    return { text: (content as { text: string }[]).map(({ text }) => text).join(), isError };
  }
  return {
    client,
    call,
    async json(name: string, input?: Record<string, unknown>) {
      const { text, isError } = await call(name, input);
      if (isError) throw new Error(text);
      return JSON.parse(text);
    },
  };
}
