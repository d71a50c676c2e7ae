import type { Command } from 'commander';
import { define, type CommonOptions } from './command.ts';
import { withCrawl } from './connection.ts';
import { print } from './output.ts';

export function addPageCommand(program: Command): void {
  define(program, 'page <url>', 'print the content of a stored page or document as Markdown', [
    'page https://example.org/guide/',
    'page https://example.org/notice.hwp --front-matter > notice.md',
  ])
    .option('--front-matter', 'begin with its address, title and date')
    .action((url: string, options: CommonOptions & { frontMatter?: boolean }) =>
      withCrawl(options, async (service, crawl) => {
        const page = await service.pageMarkdown({ crawl, url, frontMatter: options.frontMatter });
        // Markdown has no control characters but the tabs of its code, which `print` would turn into spaces.
        if (options.json) print(options, page, []);
        else process.stdout.write(`${page.markdown.trimEnd()}\n`);
      }),
    );
}
