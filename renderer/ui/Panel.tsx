import { useId, type ReactElement, type ReactNode } from 'react';

interface Props {
  title: string;
  /** Controls shown to the right of the title. */
  tools?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Panel({ title, tools, className = '', children }: Props): ReactElement {
  const id = useId();
  return (
    <section className={`panel ${className}`} aria-labelledby={id}>
      <div className="panel-head">
        <h2 id={id}>{title}</h2>
        {tools}
      </div>
      {children}
    </section>
  );
}

/** A list of labels and values. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }): ReactElement {
  return (
    <dl className="facts">
      {facts.map(([name, value], index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
