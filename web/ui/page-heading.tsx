import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import { Icon } from './icon';

interface PageHeadingProps {
  title: ReactNode;
  lead: ReactNode;
  /** Actions. */
  children?: ReactNode;
}

export function PageHeading({ title, lead, children }: PageHeadingProps): ReactElement {
  return (
    <div className="page-heading">
      <div>
        <h1>{title}</h1>
        <div className="lead">{lead}</div>
      </div>
      {children && <div className="cluster">{children}</div>}
    </div>
  );
}

interface CrumbsProps {
  href: string;
  parent: string;
  here: string;
  children?: ReactNode;
}

/** Stays in view, since a deep link may open far down its page. */
export function Crumbs({ href, parent, here, children }: CrumbsProps): ReactElement {
  return (
    <nav className="crumbs" aria-label="Breadcrumb">
      <Link href={href}>{parent}</Link>
      <Icon name="right" size={12} />
      <strong className="clipped">{here}</strong>
      {children && <span className="crumbs-context">{children}</span>}
    </nav>
  );
}
