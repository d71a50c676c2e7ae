import type { Detection, TrapRow } from '../../../shared/rules.ts';
import { IgnoredParameters, normalizeIgnoreRule } from '../../crawl/rules/ignored-parameters.ts';
import { toAddress } from '../../url/canonical.ts';

type Suspect = Pick<Detection, 'host' | 'kind' | 'pattern' | 'evidence' | 'samples'>;

/** The parameter that a rule takes out of one of the samples. */
function parameterFolded(rule: string, samples: string[]): string | undefined {
  const ignored = new IgnoredParameters([rule]);
  return samples.flatMap((url) => toAddress(url) ?? []).flatMap((address) => ignored.fold(address) ?? [])[0]?.name;
}

/**
 * For a detection that names a parameter: the rule among `ignoreParam` that ignores it, or else one that would. A
 * session token is the same all over its host, but `sort` may matter elsewhere, so it is ignored only where it was seen.
 */
export function suspectParameter(trap: Suspect, ignoreParam: string[]): TrapRow['parameter'] {
  const { name, added } = trap.evidence;
  const written = /^[;?&]?([^?=&#;/*\s\p{Cc}]{1,100})(?:=|$)/u.exec(String(name ?? added ?? ''))?.[1];
  if (written === undefined) return undefined;
  const path = trap.kind === 'session-token' ? '' : (/^[^/]*(\/[^{}?;*#\s]{0,500})/.exec(trap.pattern)?.[1] ?? '');
  const rule = normalizeIgnoreRule(`${trap.host}${path}?${written}`);
  const parameter = parameterFolded(rule, trap.samples);
  // The evidence may name a part of the path, such as `index.html`, which is no parameter.
  if (parameter === undefined) return undefined;
  const saved = ignoreParam.find((other) => parameterFolded(other, trap.samples) === parameter);
  return { rule: saved ?? rule, ignored: saved !== undefined };
}
