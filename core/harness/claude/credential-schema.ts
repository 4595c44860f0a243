import type { Json } from '../../model/json';
import type { ConfigNode } from '../../syntax/config-node';
import { flag, keysOf, listOfShape, oneOf, type Shape, satisfying, texts } from '../shapes';
import { filledText, openTable, taggedBy, textMatching } from './loose-shapes';

function hasGroup(value: Json): boolean {
  try {
    // The empty branch matches first, so the user's pattern never runs.
    return typeof value === 'string' && Number(new RegExp(`|${value}`).exec('')?.length) > 1;
  } catch {
    return false;
  }
}

const variable = textMatching('the name of a variable', /^[A-Za-z_]\w*$/);
const filledTexts: Shape = (node) =>
  (node.items().length > 0 ? texts : satisfying('a list that is not empty', () => false))(node);

const MASKING = {
  extract: satisfying('a JavaScript regex with a group in parentheses', hasGroup),
  onExtractNoMatch: oneOf('warn', 'deny', 'error'),
  decode: oneOf('jwt'),
  maskClaims: filledTexts,
  injectHosts: texts,
};

const file = openTable({ path: filledText }, ['path']);
const envVar = openTable({ name: variable }, ['name']);
const notBesideDecode = satisfying('left out where `decode` is set', () => false);

/** The keys about masking are not looked at in an entry that denies. */
function credential(subject: Shape, ownKeys: (node: ConfigNode) => Record<string, Shape>): Shape {
  return taggedBy('mode', {
    deny: subject,
    mask: (node) => [
      ...subject(node),
      ...openTable({ ...MASKING, ...ownKeys(node) }, node.get('maskClaims').exists ? ['decode'] : [])(node),
    ],
  });
}

export const CREDENTIALS_SHAPE: Shape = openTable({
  preset: oneOf('standard', 'none'),
  files: listOfShape(credential(file, () => ({ maskDuplicates: flag }))),
  envVars: listOfShape(
    credential(envVar, (node) => ({ extract: node.get('decode').exists ? notBesideDecode : MASKING.extract })),
  ),
  allowPlaintextInject: flag,
  awsPairs: listOfShape(
    openTable(keysOf('accessKeyIdVar secretAccessKeyVar sessionTokenVar', variable), [
      'accessKeyIdVar',
      'secretAccessKeyVar',
    ]),
  ),
  sigv4: openTable(keysOf('streaming presigned sigv4a', oneOf('deny', 'passthrough'))),
});
