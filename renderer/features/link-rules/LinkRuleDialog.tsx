import { useState, type ReactElement } from 'react';
import { api } from '../../api/client.ts';
import { FormDialog } from '../../ui/Modal.tsx';
import { Field, TextArea, TextInput } from '../../ui/fields.tsx';
import { announce } from '../rules/actions.ts';
import { partsOf, ruleOf, type RuleParts } from './rule-parts.ts';
import { t } from './text.ts';

interface Props {
  crawl: string;
  /** The rule to edit. */
  rule?: string;
  /** The pages of a new one. */
  host?: string;
}

export function LinkRuleDialog({ crawl, rule, host = '' }: Props): ReactElement {
  const [parts, setParts] = useState(rule === undefined ? { pages: host, call: '', address: '' } : partsOf(rule));
  const bind = (name: keyof RuleParts): { value: string; onChange(value: string): void } => ({
    value: parts[name],
    onChange: (value) => setParts({ ...parts, [name]: value }),
  });
  const save = async (): Promise<void> => {
    const { action } = await api.editLinkRule({ crawl, add: ruleOf(parts), remove: rule });
    announce(crawl, action, t('saved'));
  };
  const ready = [parts.pages, parts.call, parts.address].every((part) => part.trim() !== '');
  return (
    <FormDialog title={t(rule === undefined ? 'write' : 'editTitle')} action={t('save')} ready={ready} onSubmit={save}>
      <Field label={t('pages')} hint={t('pagesHint')}>
        {(control) => <TextInput {...control} {...bind('pages')} placeholder="example.org/board/*" />}
      </Field>
      <Field label={t('call')} hint={t('callHint')}>
        {(control) => <TextInput {...control} {...bind('call')} placeholder="fn_view(id)" />}
      </Field>
      <Field label={t('address')} hint={t('addressHint')}>
        {(control) => <TextArea {...control} {...bind('address')} rows={3} placeholder="/view.do?no={id}" />}
      </Field>
    </FormDialog>
  );
}
