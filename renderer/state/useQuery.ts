import { useEffect, useEffectEvent, useState } from 'react';
import type { CommandName, Input, Output } from '../../shared/commands.ts';
import { toReply, type Problem, type Reply } from '../../shared/problem.ts';
import { api } from '../api.ts';
import { useLibrary } from './library.ts';

/** A slow command is polled less often, so that it takes at most this share of the service's time. */
const POLLING_SHARE = 0.05;
const LONGEST_PAUSE_MS = 15_000;

export interface Query<Data> {
  /** While `pending`, the answer to the input before, so that a screen does not blink. */
  data: Data | undefined;
  problem: Problem | undefined;
  pending: boolean;
}

interface Options<Data> {
  /** Ask again this often while the crawl runs and the window is shown. */
  everyMs?: number;
  pollWhile?: (data: Data) => boolean;
  /** Wait for typing to pause. */
  afterMs?: number;
}

/** A command's answer, kept fresh. With a null input nothing is asked. */
export function useQuery<Name extends CommandName>(
  name: Name,
  input: Input<Name> | null,
  { everyMs, pollWhile, afterMs = 0 }: Options<Output<Name>> = {},
): Query<Output<Name>> {
  const key = input && JSON.stringify(input);
  const crawl = (input as { crawl?: string } | null)?.crawl;
  const revision = useLibrary((library) => library.revision);
  const running = useLibrary(({ statuses }) => crawl !== undefined && statuses[crawl]?.phase === 'running');
  const [answer, setAnswer] = useState<{ key: string; reply: Reply<Output<Name>> }>();
  const wantsMore = useEffectEvent((reply: Reply<Output<Name>>) => !reply.ok || (pollWhile?.(reply.value) ?? true));

  useEffect(() => {
    if (key === null) return setAnswer(undefined);
    const ask = api[name] as (input: unknown) => Promise<Output<Name>>;
    let current = true;
    let tookBefore = 0;
    const poll = (): void => {
      if (document.hidden) timer = setTimeout(poll, everyMs);
      else void load();
    };
    const load = async (): Promise<void> => {
      const started = performance.now();
      const next = { key, reply: await toReply(() => ask(JSON.parse(key))) };
      if (!current) return;
      setAnswer((before) => (JSON.stringify(before) === JSON.stringify(next) ? before : next));
      if (!running || !everyMs || !wantsMore(next.reply)) return;
      // One slow answer, such as the first from a thread that is still starting, says little of the next.
      const took = performance.now() - started;
      timer = setTimeout(
        poll,
        Math.max(everyMs, Math.min(Math.min(took, tookBefore) / POLLING_SHARE, LONGEST_PAUSE_MS)),
      );
      tookBefore = took;
    };
    let timer = setTimeout(load, afterMs);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [name, key, revision, running, everyMs, afterMs]);

  const reply = key === null ? undefined : answer?.reply;
  return {
    data: reply?.ok ? reply.value : undefined,
    problem: reply?.ok === false ? reply.problem : undefined,
    pending: key !== null && answer?.key !== key,
  };
}
