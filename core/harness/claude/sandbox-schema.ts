import { isJsonArray } from '../../model/json';
import { anything, flag, keysOf, listOfShape, numeric, type Shape, table, tableOf, text, texts } from '../shapes';
import { CREDENTIALS_SHAPE } from './credential-schema';
import { filledText, openTable, port } from './loose-shapes';

const paths: Shape = (node) => (node.items().length > 0 ? texts : text)(node);
const closedPath: Shape = (node) =>
  (node.string !== undefined || isJsonArray(node.value) ? paths : openTable({ path: paths }, ['path']))(node);

export const SANDBOX_SHAPE: Shape = table({
  ...keysOf(
    `enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands enableWeakerNestedSandbox
    enableWeakerNetworkIsolation allowNestedUserNamespaces allowNewRepositories allowAppleEvents allowManagedExcludedCommandsOnly`,
    flag,
  ),
  excludedCommands: texts,
  enabledPlatforms: anything,
  network: table({
    ...keysOf('allowedDomains deniedDomains allowUnixSockets trustGitOverSsh allowMachLookup', texts),
    ...keysOf('strictAllowlist allowManagedDomainsOnly allowAllUnixSockets allowLocalBinding', flag),
    allowLocalPorts: listOfShape(port),
    ...keysOf('httpProxyPort socksProxyPort', numeric),
    tlsTerminate: openTable({
      ...keysOf('caCertPath caKeyPath', filledText),
      ...keysOf('excludeDomains extraCaCertPaths', texts),
      onlyWhereNeeded: flag,
    }),
    ...keysOf('covers allow ask deny', anything),
  }),
  filesystem: table({
    ...keysOf('allowWrite denyWrite allowRead denyRead', texts),
    ...keysOf('allowManagedReadPathsOnly disabled', flag),
    deny: listOfShape(closedPath),
    ...keysOf('allow ask', anything),
  }),
  credentials: CREDENTIALS_SHAPE,
  ignoreViolations: tableOf(texts),
  windows: openTable({}),
  ripgrep: openTable({ command: text, args: texts }, ['command']),
  ...keysOf('limits bwrapPath socatPath', anything),
});
