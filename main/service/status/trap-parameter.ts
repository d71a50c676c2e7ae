import type { Detection } from '../../../shared/rules.ts';
import { IgnoredParameters, normalizeIgnoreRule } from '../../crawl/rules/ignored-parameters.ts';
import { toAddress } from '../../url/canonical.ts';

type Suspect = Pick<Detection, 'host' | 'kind' | 'pattern' | 'evidence' | 'samples'>;

/** The rule under which one of the detection's samples folds, if there is one. */
export function ruleFolding({ samples }: Suspect, ignored: IgnoredParameters): string | undefined {
  return samples.flatMap((url) => toAddress(url) ?? []).flatMap((address) => ignored.fold(address) ?? [])[0]?.rule;
}

/**
 * The rule that ignores the parameter which a detection names. A session token is the same all over its host, but
 * `sort` or `view` may matter elsewhere, so those are ignored only where the detection lies.
 */
export function suggestIgnoreRule(trap: Suspect): string | undefined {
  const { name, added } = trap.evidence;
  const parameter = /^[;?&]?([^?=&#;/*\s\p{Cc}]{1,100})(?:=|$)/u.exec(String(name ?? added ?? ''))?.[1];
  if (parameter === undefined) return undefined;
  const path = trap.kind === 'session-token' ? '' : (/^[^/]*(\/[^{}?;*#\s]{0,500})/.exec(trap.pattern)?.[1] ?? '');
  const rule = normalizeIgnoreRule(`${trap.host}${path}?${parameter}`);
  // The evidence may name a part of the path, such as `index.html`, which is no parameter.
  return ruleFolding(trap, new IgnoredParameters([rule]));
}
