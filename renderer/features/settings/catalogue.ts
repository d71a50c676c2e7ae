import type { z } from 'zod';
import { nameChoice } from '../../../shared/codes/choices.ts';
import { nameSetting } from '../../../shared/setting-names.ts';
import { CrawlSettings } from '../../../shared/settings.ts';
import { trapSettingLabels, TrapSettings } from '../../../shared/trap-settings.ts';
import { DEFAULT_USER_AGENT } from '../../../shared/version.ts';
import { language } from '../../text/translate.ts';
import { t } from './text.ts';

export const settingGroups = [
  'scope',
  'extras',
  'limits',
  'pace',
  'identity',
  'content',
  'changes',
  'network',
  'traps',
] as const;

export interface Setting {
  key: string;
  group: (typeof settingGroups)[number];
  kind: 'number' | 'size' | 'text' | 'list' | 'flag' | 'choice';
  label: string;
  schema: z.ZodType;
  /** An example, or what an empty field means. */
  placeholder?: string;
  choices?: [value: string, label: string][];
}

type PlainKey = Exclude<keyof CrawlSettings, 'traps'>;

function choicesOf(key: 'scope' | 'assets' | 'render' | 'sitemaps'): Setting['choices'] {
  return CrawlSettings.shape[key].unwrap().options.map((value) => [value, nameChoice(key, value, language())]);
}

/** Every setting but the trap detectors'. The type makes a missing one a compile error. */
function plainSettings(): Record<PlainKey, Omit<Setting, 'key' | 'label' | 'schema'>> {
  return {
    scope: { group: 'scope', kind: 'choice', choices: choicesOf('scope') },
    include: { group: 'scope', kind: 'list', placeholder: '*/docs/*' },
    ignoreParam: { group: 'scope', kind: 'list', placeholder: 'example.org?sid' },
    followActions: { group: 'scope', kind: 'flag' },
    assets: { group: 'extras', kind: 'choice', choices: choicesOf('assets') },
    maxFileBytes: { group: 'extras', kind: 'size' },
    checkLinks: { group: 'extras', kind: 'flag' },
    render: { group: 'extras', kind: 'choice', choices: choicesOf('render') },
    maxClicks: { group: 'extras', kind: 'number' },
    allowClicks: { group: 'extras', kind: 'list', placeholder: 'members.example.org' },
    allowPost: { group: 'extras', kind: 'list', placeholder: 'https://example.org/graphql' },
    linkRule: { group: 'extras', kind: 'list', placeholder: 'example.org fn_view(id) -> /view.do?no={id}' },
    maxPages: { group: 'limits', kind: 'number', placeholder: t('noLimit') },
    maxPagesPerHost: { group: 'limits', kind: 'number', placeholder: t('noLimit') },
    maxMinutes: { group: 'limits', kind: 'number', placeholder: t('noLimit') },
    maxDepth: { group: 'limits', kind: 'number', placeholder: t('noLimit') },
    maxUrlLength: { group: 'limits', kind: 'number' },
    maxBytes: { group: 'limits', kind: 'size' },
    timeout: { group: 'limits', kind: 'number' },
    delay: { group: 'pace', kind: 'number', placeholder: t('usualDelay') },
    maxRequestsPerMinute: { group: 'pace', kind: 'number', placeholder: t('noLimit') },
    maxBytesPerSecond: { group: 'pace', kind: 'size', placeholder: t('noLimit') },
    perHost: { group: 'pace', kind: 'number' },
    perAddress: { group: 'pace', kind: 'number' },
    concurrency: { group: 'pace', kind: 'number' },
    retries: { group: 'pace', kind: 'number' },
    hostDelay: { group: 'pace', kind: 'list', placeholder: 'slow.example.org=5000' },
    userAgent: { group: 'identity', kind: 'text', placeholder: DEFAULT_USER_AGENT },
    from: { group: 'identity', kind: 'text', placeholder: 'you@example.org' },
    acceptLanguage: { group: 'identity', kind: 'text' },
    sitemaps: { group: 'content', kind: 'choice', choices: choicesOf('sitemaps') },
    contentSelector: { group: 'content', kind: 'text', placeholder: 'main article' },
    ignoreRobots: { group: 'content', kind: 'list', placeholder: 'staging.example.org' },
    strictRobots: { group: 'content', kind: 'flag' },
    keepVersions: { group: 'changes', kind: 'number', placeholder: t('noLimit') },
    ignorePart: { group: 'changes', kind: 'list', placeholder: 'example.org div#sidebar' },
    watchPart: { group: 'changes', kind: 'list', placeholder: 'example.org span.seats' },
    resolve: { group: 'network', kind: 'list', placeholder: 'example.org:192.0.2.7' },
    allowAddress: { group: 'network', kind: 'list', placeholder: '10.0.0.0/8' },
    caFile: { group: 'network', kind: 'text' },
    insecure: { group: 'network', kind: 'list', placeholder: 'staging.example.org' },
    envProxy: { group: 'network', kind: 'flag' },
  };
}

/** Every setting as the form shows it, in the window's language. */
export function listSettings(): Setting[] {
  const plain = Object.entries(plainSettings()).map(([key, setting]) => ({
    ...setting,
    key,
    label: nameSetting(key, language()),
    schema: CrawlSettings.shape[key as PlainKey],
  }));
  const traps = Object.entries<z.ZodType>(TrapSettings.shape).map(([key, schema]): Setting => ({
    key,
    schema,
    group: 'traps',
    kind: typeof schema.parse(undefined) === 'boolean' ? 'flag' : 'number',
    label: trapSettingLabels[key as keyof TrapSettings][language()],
  }));
  return [...plain, ...traps];
}
