import type { ReactElement } from 'react';
import { Icon } from './icon';

export type Option = readonly [value: string, label: string];

interface SelectProps {
  label: string;
  id?: string;
  value: string | undefined;
  options: readonly Option[];
  onChange: (value: string) => void;
}

export function Select({ label, id, value = '', options, onChange }: SelectProps): ReactElement {
  return (
    <span className="select">
      <select
        id={id}
        className="input"
        aria-label={label}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
      <Icon name="down" size={14} />
    </span>
  );
}
