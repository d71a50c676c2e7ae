import { ListFilter } from 'lucide-react';
import { ToggleGroup } from 'radix-ui';
import { useId, type ComponentProps, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';

interface ControlProps {
  id: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string | undefined;
  children: (control: ControlProps) => ReactNode;
}

/** A label, a control, and under it the error or else the hint. */
export function Field({ label, hint, error, children }: FieldProps): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': `${id}-note`, 'aria-invalid': error !== undefined })}
      <div id={`${id}-note`} className={error ? 'note error' : 'note'}>
        {error ?? hint}
      </div>
    </div>
  );
}

type Valued<Tag extends 'input' | 'textarea' | 'select', Value> = Omit<ComponentProps<Tag>, 'value' | 'onChange'> & {
  value: Value;
  onChange: (value: Value) => void;
};

export function TextInput({ onChange, ...rest }: Valued<'input', string>): ReactElement {
  return <input spellCheck={false} autoComplete="off" onChange={(event) => onChange(event.target.value)} {...rest} />;
}

export function TextArea({ onChange, ...rest }: Valued<'textarea', string>): ReactElement {
  return <textarea spellCheck={false} onChange={(event) => onChange(event.target.value)} {...rest} />;
}

export function TextField({
  label,
  hint,
  error,
  ...input
}: Omit<FieldProps, 'children'> & Valued<'input', string>): ReactElement {
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => <TextInput {...control} {...input} />}
    </Field>
  );
}

export function FilterInput({ label, ...input }: Valued<'input', string> & { label: string }): ReactElement {
  return (
    <span className="with-icon">
      <ListFilter />
      <TextInput aria-label={label} placeholder={label} {...input} />
    </span>
  );
}

export type Choices<Value extends string> = (readonly [value: Value, label: string])[];

export function Select<Value extends string>({
  choices,
  onChange,
  ...rest
}: Valued<'select', Value> & { choices: Choices<Value> }): ReactElement {
  return (
    <select onChange={(event) => onChange(event.target.value as Value)} {...rest}>
      {choices.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

interface SegmentedControlProps<Value extends string> {
  label: string;
  value: Value;
  choices: Choices<Value>;
  onChange: (value: Value) => void;
}

/** Enter on the selected choice submits the form, as it does on a radio button. */
function submitIfEnter({ key, currentTarget }: KeyboardEvent<HTMLButtonElement>): void {
  if (key === 'Enter') currentTarget.form?.querySelector<HTMLElement>('[type=submit]')?.click();
}

/** A row of buttons that acts as a radio group. */
export function SegmentedControl<Value extends string>({
  label,
  value,
  choices,
  onChange,
}: SegmentedControlProps<Value>): ReactElement {
  return (
    <ToggleGroup.Root
      type="single"
      className="segments"
      aria-label={label}
      value={value}
      onValueChange={(next) => next && onChange(next as Value)}
    >
      {choices.map(([choice, text]) => (
        <ToggleGroup.Item key={choice} value={choice} onKeyDown={choice === value ? submitIfEnter : undefined}>
          {text}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}

export function Checkbox({ label, value, onChange }: Valued<'input', boolean> & { label: string }): ReactElement {
  return (
    <label className="checkbox">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}
