import './marks.css';
import type { ReactElement, ReactNode } from 'react';
import type { Grade } from '../../core/model/rubric';
import { Icon, type IconName } from './icon';
import type { Look, Tone } from './looks';

/** A state's shape alone; its word is there for screen readers and on hover. */
export function Glyph({ look }: { look: Look }): ReactElement {
  return (
    <span className={`glyph tone-${look.tone}`} role="img" aria-label={look.label} title={look.label}>
      <Icon name={look.icon} />
    </span>
  );
}

export function Mark({ look, children = look.label }: { look: Look; children?: ReactNode }): ReactElement {
  return (
    <span className={`mark tone-${look.tone}`}>
      <Icon name={look.icon} />
      {children}
    </span>
  );
}

interface TagProps {
  tone?: Tone;
  icon?: IconName;
  title?: string;
  children: ReactNode;
}

export function Tag({ tone = 'plain', icon, title, children }: TagProps): ReactElement {
  return (
    <span className={`tag tone-${tone}`} title={title}>
      {icon && <Icon name={icon} size={12} />}
      {children}
    </span>
  );
}

export function GateTag({ cap }: { cap?: Grade | null }): ReactElement {
  return (
    <Tag tone="info" icon="lock" title="While a gate fails, the grade is capped whatever the score">
      {cap ? `Gate: caps at ${cap}` : 'Gate'}
    </Tag>
  );
}

export function Legend({ looks }: { looks: readonly (Look & { meaning?: string })[] }): ReactElement {
  return (
    <ul className="legend" aria-label="Legend">
      {looks.map(({ label, icon, tone, meaning }) => (
        <li key={label} title={meaning}>
          <span className={`glyph tone-${tone}`}>
            <Icon name={icon} size={14} />
          </span>
          {label}
        </li>
      ))}
    </ul>
  );
}
