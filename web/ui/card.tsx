import type { ReactElement, ReactNode } from 'react';

interface CardProps {
  title: string;
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Card({ title, aside, className = '', children }: CardProps): ReactElement {
  return (
    <section className={`card ${className}`} aria-label={title}>
      <div className="card-heading">
        <h2>{title}</h2>
        {aside && <div className="card-aside">{aside}</div>}
      </div>
      {children}
    </section>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <div className="stack tight">
      <h3 className="eyebrow">{title}</h3>
      {children}
    </div>
  );
}
