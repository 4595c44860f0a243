import './configuration.css';
import type { ReactElement } from 'react';
import type { Layer, Setting } from '../../../core/model/configuration';
import { useConfiguration } from '../../api/queries';
import { Filter, matchesWords, NoMatch, Search } from '../../ui/filters';
import { capitalised, count } from '../../ui/format';
import { Tag } from '../../ui/marks';
import { Pager, usePage } from '../../ui/paging';
import type { Option } from '../../ui/select';
import { LocationLink } from '../../ui/source';
import { EmptyState, Loaded } from '../../ui/states';
import { Headings, Table } from '../../ui/table';
import { useParameters } from '../../ui/use-parameters';
import type { Subject } from './subject';

const SETTINGS_AT_ONCE = 100;
const LAYERS: readonly Layer[] = ['managed', 'user', 'project', 'local', 'plugin'];
const LAYER_OPTIONS = LAYERS.map((layer): Option => [layer, capitalised(layer)]);

function Settings({ harnessId, settings }: { harnessId: string; settings: readonly Setting[] }): ReactElement {
  const { q, scope } = useParameters();
  const matching = settings
    .map((setting, place) => ({ ...setting, place }))
    .filter(({ key, value, layer }) => (!scope || layer === scope) && matchesWords(`${key} ${value}`, q));
  const page = usePage(matching, SETTINGS_AT_ONCE);
  if (settings.length === 0)
    return (
      <EmptyState icon="file" title="No setting is in force">
        <p>The agent runs on its defaults.</p>
      </EmptyState>
    );
  return (
    <>
      <div className="toolbar">
        <h2>
          Values in force <span className="muted number">{count(matching.length)}</span>
        </h2>
        <Search label="Filter by key or value" />
        <Filter label="Scope" parameter="scope" any="All scopes" options={LAYER_OPTIONS} />
      </div>
      {matching.length === 0 ? (
        <NoMatch what="value" />
      ) : (
        <Table
          label="Effective configuration"
          className="settings"
          head={<Headings titles={['Key', 'Value', 'Scope', 'Set in']} />}
        >
          {page.rows.map((setting, row) => (
            <tr key={setting.place}>
              <th scope="row">
                <code className={page.rows[row - 1]?.key === setting.key ? 'muted' : 'first-of-key'}>
                  {setting.key}
                </code>
              </th>
              <td>
                <code>{setting.value}</code>
              </td>
              <td>
                <Tag tone={setting.layer === 'user' ? 'info' : 'plain'}>{capitalised(setting.layer)}</Tag>
              </td>
              <td>
                <LocationLink harnessId={harnessId} at={setting} />
              </td>
            </tr>
          ))}
        </Table>
      )}
      <div className="card-footer">
        <span>What the agent loads once every scope is merged. Secrets are redacted.</span>
        <Pager page={page} />
      </div>
    </>
  );
}

export function ConfigurationTab({ subject: { harness } }: { subject: Subject }): ReactElement {
  return (
    <Loaded query={useConfiguration(harness.id)}>
      {({ settings }) => (
        <section className="card" aria-label="Configuration">
          <Settings harnessId={harness.id} settings={settings} />
        </section>
      )}
    </Loaded>
  );
}
