import type { Access } from '../../../shared/settings.ts';
import { isDeepStrictEqual } from 'node:util';
import { join } from 'node:path';
import { CrawldeckError, isUsageProblem, toProblem } from '../../../shared/problem.ts';
import { Policy } from '../../crawl/admission/policy.ts';
import { CrawlScope } from '../../crawl/admission/scope.ts';
import type { CrawlLocation } from '../../store/crawl-location.ts';
import type { StoreViews } from '../../store/interfaces/store.ts';
import type { Library } from '../../store/library.ts';
import { parseTypedUrl } from '../../url/typed-url.ts';
import { checkRoots, checkRules } from './checks.ts';

/** People edit these files, so a bad rule or URL in one is reported as a fault of that file. */
function fromFile<Value>(file: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    const problem = toProblem(error);
    throw isUsageProblem(problem)
      ? new CrawldeckError('file-damaged', { detail: problem.message, ...problem.facts, cause: problem.code, file })
      : error;
  }
}

/** Changes whenever a file that the policy is made from does. */
export async function policyStamp(location: CrawlLocation, library: Library): Promise<string> {
  return `${await location.configStamp()} ${library.blacklistStamp}`;
}

/** The policy as it is saved now. If the roots are those of `before`, its scope is reused. */
export async function loadPolicy(
  location: CrawlLocation,
  library: Library,
  views: StoreViews,
  before?: Policy,
  access?: Access,
): Promise<Policy> {
  const file = location.configName;
  const saved = await location.readConfig();
  const sharedRules = await location.readSharedRules(library);
  const config = fromFile(file, () => ({
    ...saved,
    roots: isDeepStrictEqual(before?.config.roots, saved.roots) ? saved.roots : checkRoots(saved.roots),
    blacklist: checkRules(saved.blacklist),
    allowed: checkRules(saved.allowed),
    held: checkRules(saved.held),
  }));
  const shared = fromFile(join(library.folder, 'blacklist.json'), () => checkRules(sharedRules));
  const scope = isDeepStrictEqual(before?.config.roots, config.roots) ? before?.scope : undefined;
  const roots = scope
    ? []
    : [...config.roots.map((root) => ({ key: parseTypedUrl(root).key, target: null })), ...(await views.roots())];
  return fromFile(file, () => new Policy(config, shared, scope ?? new CrawlScope(roots), access?.signIns));
}
