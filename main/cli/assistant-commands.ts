import type { Command } from 'commander';
import { assistantConfig } from '../../shared/assistants.ts';
import { define, type CommonOptions } from './command.ts';
import { findCrawl, interruption, withService } from './connection.ts';

interface McpFlags extends CommonOptions {
  allowCrawling?: boolean;
  printConfig?: boolean;
}

function mcp(flags: McpFlags): Promise<void> {
  return withService(async ({ service, dispatch }) => {
    const data = flags.data === undefined ? undefined : await findCrawl(service, flags);
    const { allowCrawling } = flags;
    if (flags.printConfig)
      return void process.stdout.write(`${assistantConfig(await service.mcpCommand({ only: data, allowCrawling }))}\n`);
    const interrupted = interruption();
    const { serveMcp } = await import('../mcp/server.ts');
    await Promise.race([serveMcp(dispatch, { data, allowCrawling }), interrupted]);
    process.stdin.destroy();
  });
}

export function addAssistantCommands(program: Command): void {
  define(program, 'mcp', 'let an assistant search and read crawls: an MCP server on standard input and output', [
    'mcp --print-config',
    'mcp --data ./my-crawl',
  ])
    .option('--allow-crawling', 'also let it start, stop and repeat crawls, and block URLs')
    .option('--print-config', "print the entry for an assistant's settings, and end")
    .action(mcp);

  program
    .command('openapi')
    .description('print the reference of the API that "serve" offers, as OpenAPI 3.1')
    .option('--json', 'it is always JSON')
    .addHelpText('after', '\nExamples:\n  crawldeck openapi > openapi.json')
    .action(async () => {
      const { openApiDocument } = await import('../http/openapi.ts');
      process.stdout.write(`${JSON.stringify(openApiDocument(), null, 2)}\n`);
    });
}
