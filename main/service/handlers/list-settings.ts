import type { CheckedInput, Output } from '../../../shared/commands.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import { formatHostDelays, parseHostDelays } from '../../crawl/politeness/host-delays.ts';
import { normalizeIgnoreRule } from '../../crawl/rules/ignored-parameters.ts';
import type { Handlers } from '../input/handler-table.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import { addToEffect, noEffect } from '../status/rule-effect.ts';
import { ActionRecorder } from '../undo/recorder.ts';

type IgnoreName = 'ignoreParameter' | 'unignoreParameter';

/** Changes single entries of the settings that are lists, and leaves the others as they are. */
export function listSettingHandlers(context: ServiceContext): Handlers<'setPace' | IgnoreName> {
  const { writers, emit } = context;

  async function editIgnored(name: IgnoreName, input: CheckedInput<IgnoreName>): Promise<Output<IgnoreName>> {
    const rule = normalizeIgnoreRule(input.rule);
    const adds = name === 'ignoreParameter';
    return writers.command(name, input, async (writer) => {
      const recorder = await ActionRecorder.begin(context, writer, name, rule);
      await recorder.edit(({ settings }) => {
        const listed = settings.ignoreParam.map(normalizeIgnoreRule);
        if (!adds && !listed.includes(rule)) throw new CrawldeckError('no-such-rule', { text: input.rule });
        const ignoreParam = adds ? [...new Set([...listed, rule])] : listed.filter((other) => other !== rule);
        return { settings: { ...settings, ignoreParam } };
      });
      await writer.logAction(adds ? 'ignore' : 'unignore', { rule });
      const effect = noEffect(rule);
      const action = await recorder.finish((url, update) => {
        const reason = adds ? update?.verdict?.reason : update?.verdict && url.reason;
        if (reason === 'ignored-parameter') addToEffect(effect, url);
      });
      return { ...effect, action };
    });
  }

  return {
    ignoreParameter: (input) => editIgnored('ignoreParameter', input),
    unignoreParameter: (input) => editIgnored('unignoreParameter', input),

    setPace: async (input) => {
      const paces = input.paces.flatMap(({ host, delay }) =>
        [...parseHostDelays([`${host}=${delay ?? 0}`]).keys()].map((name) => ({ host: name, delay })),
      );
      return writers.command('setPace', input, async (writer) => {
        let before = paces;
        const recorder = await ActionRecorder.begin(
          context,
          writer,
          'setPace',
          paces.length === 1 ? paces[0]?.host : '',
        );
        await recorder.edit(({ settings }) => {
          const delays = new Map(parseHostDelays(settings.hostDelay));
          before = paces.map(({ host }) => ({ host, delay: delays.get(host) ?? null }));
          for (const { host, delay } of paces) {
            if (delay === null) delays.delete(host);
            else delays.set(host, delay);
          }
          return { settings: { ...settings, hostDelay: formatHostDelays(delays) } };
        });
        for (const { host, delay } of paces)
          await writer.logAction(delay === null ? 'pace-cleared' : 'pace', { host, delay });
        const action = await recorder.save();
        await writer.store.flush();
        emit({ type: 'changed', crawl: writer.id });
        return { before, action };
      });
    },
  };
}
