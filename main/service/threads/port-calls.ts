// Calls between the app's main thread and the service's that are no commands. They have ports of their own, so that
// nothing that a page sends can reach them.
import type { MessagePort } from 'node:worker_threads';
import { fromReply, toReply, type Reply } from '../../../shared/problem.ts';

/** Each method takes at most one argument, and returns a promise. */
type Methods<Target> = { [Name in keyof Target]: (input: never) => Promise<unknown> };

export function answerCalls<Target extends Methods<Target>>(port: MessagePort, target: Target): void {
  port.on('message', ({ id, name, input }: { id: number; name: keyof Target; input: never }) => {
    void toReply(() => target[name](input)).then((reply) => port.postMessage({ id, reply }));
  });
}

/** The other side of `answerCalls`. A call rejects if that side's thread ends. */
export function callsOver<Target extends Methods<Target>>(port: MessagePort, names: (keyof Target)[]): Target {
  const waiting = new Map<number, { resolve(reply: Reply): void; reject(error: Error): void }>();
  let lastId = 0;
  let isClosed = false;
  const ended = (): Error => new Error('its thread ended');
  port.on('message', ({ id, reply }: { id: number; reply: Reply }) => {
    waiting.get(id)?.resolve(reply);
    waiting.delete(id);
  });
  port.on('close', () => {
    isClosed = true;
    for (const { reject } of waiting.values()) reject(ended());
  });
  const call = async (name: keyof Target, input: unknown): Promise<unknown> => {
    if (isClosed) throw ended();
    const id = ++lastId;
    port.postMessage({ id, name, input });
    return fromReply(await new Promise<Reply>((resolve, reject) => waiting.set(id, { resolve, reject })));
  };
  return Object.fromEntries(names.map((name) => [name, (input: unknown) => call(name, input)])) as unknown as Target;
}
