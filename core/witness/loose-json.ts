import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../model/json';

// What an agent says comes in shapes that change with its release, so a missing part is empty, never an error.

export function fieldsOf(value: Json | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}

export function objectsIn(list: Json | undefined): JsonObject[] {
  return isJsonArray(list) ? list.filter(isJsonObject) : [];
}

/** Content comes as one string or as a list of blocks. */
export function textsIn(content: Json | undefined): string[] {
  if (typeof content === 'string') return [content];
  return objectsIn(content).flatMap(({ text }) => (typeof text === 'string' ? text : []));
}
