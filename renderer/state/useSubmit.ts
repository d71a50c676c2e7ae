import { useState } from 'react';
import { toReply, type Problem } from '../../shared/problem.ts';
import { refreshQueries } from './query-client.ts';

interface Submission {
  submit: (event: { preventDefault(): void }) => void;
  busy: boolean;
  problem: Problem | undefined;
}

/** Submits a form, ignoring repeats while it is busy. An error is kept for the form to show. */
export function useSubmit(send: () => Promise<unknown>): Submission {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const submit: Submission['submit'] = (event) => {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    void toReply(send).then((reply) => {
      setBusy(false);
      setProblem(reply.ok ? undefined : reply.problem);
      if (reply.ok) refreshQueries();
    });
  };
  return { submit, busy, problem };
}
