import type { ReactNode } from 'react';
import type { ReachedProject } from '../../../core/model/drift';
import { plural } from '../../../core/model/words';
import { Card } from '../../ui/card';
import { Move } from '../../ui/drift-marks';
import { HarnessLabel } from '../../ui/harness-label';
import { links } from '../../ui/links';
import { PagerFooter, usePage } from '../../ui/paging';

const PROJECTS_PER_PAGE = 18;

/** The projects that inherit an edit to a user harness, or use a server that changed. */
export function ReachedCard({ projects }: { projects: readonly ReachedProject[] }): ReactNode {
  const page = usePage(projects, PROJECTS_PER_PAGE);
  if (projects.length === 0) return null;
  return (
    <Card
      title={`Reached ${plural(projects.length, 'project')}`}
      aside="Open one to see what the edit did there"
      className="reached-card"
    >
      <ul className="reached">
        {page.rows.map((project) => {
          const { harness_id: id, before, after } = project;
          return (
            <li key={id} className="list-row">
              <HarnessLabel
                harness={{ ...project, id }}
                href={before === null || before === after ? links.history(id) : links.compare(before, after)}
              />
              <Move move={project} />
            </li>
          );
        })}
      </ul>
      <PagerFooter page={page} />
    </Card>
  );
}
