import type { McpCommand } from '../../shared/assistants.ts';
import { isStoreAddress } from '../../shared/cluster.ts';
import { packageFile } from '../util/package-files.ts';
import { sandboxSwitches } from './electron-process.ts';

/** The packaged app holds no command line, so Electron itself takes `mcp`. An assistant gives it no display. */
function programArguments(): string[] {
  if (!process.versions.electron) return [packageFile('dist', 'cli.js')];
  const switches = [...sandboxSwitches(), ...(process.platform === 'linux' ? ['--ozone-platform=headless'] : [])];
  return packageFile().endsWith('.asar') ? switches : [...switches, packageFile()];
}

/** With full paths, since an assistant starts it with neither the user's PATH nor their other variables. */
export function mcpCommand(
  { only, allowCrawling }: { only?: string; allowCrawling: boolean },
  library: string,
): McpCommand {
  const crawl = only === undefined ? [] : [isStoreAddress(only) ? '--store' : '--data', only];
  return {
    command: process.execPath,
    args: [...programArguments(), 'mcp', ...crawl, ...(allowCrawling ? ['--allow-crawling'] : [])],
    env: { CRAWLDECK_HOME: library },
  };
}
