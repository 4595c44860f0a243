import { isJsonArray } from '../../model/json';
import {
  anything,
  flag,
  keysOf,
  listOfShape,
  numeric,
  oneOf,
  type Shape,
  table,
  tableOf,
  text,
  texts,
} from '../shapes';
import { filledText, openTable, port, textMatching } from './loose-shapes';

const variable = textMatching('the name of a variable', /^[A-Za-z_]\w*$/);

const MASKING = {
  mode: oneOf('deny', 'mask'),
  extract: textMatching('a regex with a group in parentheses', /\((?!\?(?:[:=!]|<[=!]))/),
  onExtractNoMatch: oneOf('warn', 'deny', 'error'),
  decode: oneOf('jwt'),
  ...keysOf('maskClaims injectHosts', texts),
};

const credentials = openTable({
  preset: oneOf('standard', 'none'),
  files: listOfShape(openTable({ path: filledText, ...MASKING, maskDuplicates: flag }, ['path', 'mode'])),
  envVars: listOfShape(openTable({ name: variable, ...MASKING }, ['name', 'mode'])),
  allowPlaintextInject: flag,
  awsPairs: listOfShape(
    openTable(keysOf('accessKeyIdVar secretAccessKeyVar sessionTokenVar', variable), [
      'accessKeyIdVar',
      'secretAccessKeyVar',
    ]),
  ),
  sigv4: openTable(keysOf('streaming presigned sigv4a', oneOf('deny', 'passthrough'))),
});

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
  credentials,
  ignoreViolations: tableOf(texts),
  ripgrep: openTable({ command: text, args: texts }, ['command']),
  ...keysOf('limits bwrapPath socatPath', anything),
});
