import type { LucideIcon } from 'lucide-react';
import { createContext, useContext, type ComponentProps, type ReactElement } from 'react';

/** False inside the table rows that Tab skips. The arrow keys reach those. */
export const TabStop = createContext(true);

interface Props extends ComponentProps<'button'> {
  icon?: LucideIcon;
  variant?: 'plain' | 'primary' | 'danger' | 'quiet' | 'link';
  /** The accessible name and tooltip of a button that shows only its icon. */
  label?: string;
}

export function Button({
  icon: Icon,
  variant = 'plain',
  label,
  className = '',
  children,
  ...rest
}: Props): ReactElement {
  return (
    <button
      type="button"
      className={`${variant === 'link' ? '' : 'button'} ${variant} ${children === undefined ? 'icon-only' : ''} ${className}`}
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
