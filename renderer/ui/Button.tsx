import type { LucideIcon } from 'lucide-react';
import { createContext, useContext, type ComponentProps, type ReactElement } from 'react';

/** False in the rows of a table that Tab passes over; the arrow keys reach those. */
export const TabStop = createContext(true);

interface Props extends ComponentProps<'button'> {
  icon?: LucideIcon;
  look?: 'plain' | 'primary' | 'danger' | 'quiet' | 'link';
  /** The name of a button that shows only its icon. */
  label?: string;
}

export function Button({ icon: Icon, look = 'plain', label, className = '', children, ...rest }: Props): ReactElement {
  return (
    <button
      type="button"
      className={`${look === 'link' ? '' : 'button'} ${look} ${children === undefined ? 'icon-only' : ''} ${className}`}
      aria-label={label}
      title={label}
      tabIndex={useContext(TabStop) ? undefined : -1}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}
