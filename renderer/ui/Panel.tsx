import { useId, type ReactElement, type ReactNode, type Ref } from 'react';

interface Props {
  title: string;
  /** Stands at the right of the title. */
  tools?: ReactNode;
  className?: string;
  ref?: Ref<HTMLElement>;
  children: ReactNode;
}

export function Panel({ title, tools, className = '', ref, children }: Props): ReactElement {
  const id = useId();
  return (
    <section ref={ref} className={`panel ${className}`} aria-labelledby={id}>
      <div className="panel-head">
        <h2 id={id}>{title}</h2>
        {tools}
      </div>
      {children}
    </section>
  );
}

/** Named figures. */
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
