import { isRecord, resolveReference } from '../json-schema.js';
import type { JsonSchema } from '../tool.js';

/** Bounds the work that a stranger's `anyOf` and `$ref` can ask for at each value. */
const MAX_BRANCHES = 32;

/**
 * Mends the slips that models make and that can have only one meaning: `null` for an optional argument, and a number
 * or a boolean in quotes. It returns `args` itself if there is nothing to mend. The result must be checked again.
 */
export function repairArguments(args: unknown, root: JsonSchema | undefined): unknown {
  /** The schemas that may describe one value. */
  function branchesOf(schemas: readonly unknown[]): JsonSchema[] {
    const branches = schemas.filter(isRecord);
    for (let index = 0; index < branches.length && index < MAX_BRANCHES; index++) {
      const { $ref, anyOf, oneOf, allOf } = branches[index]!;
      branches.push(
        ...[resolveReference($ref, root), anyOf, oneOf, allOf].flat().slice(0, MAX_BRANCHES).filter(isRecord),
      );
    }
    return branches.slice(0, MAX_BRANCHES);
  }

  function repair(value: unknown, branches: readonly JsonSchema[]): unknown {
    if (typeof value === 'string') return unquote(value, typesOf(branches));
    if (!isRecord(value) || branches.length === 0) return value;
    if (Array.isArray(value)) {
      const itemBranches = branchesOf(branches.map(({ items }) => items));
      const items = value.map((item) => repair(item, itemBranches));
      return items.some((item, index) => item !== value[index]) ? items : value;
    }
    const entries = Object.entries(value).flatMap(([key, item]): [string, unknown][] => {
      const own = branchesOf(branches.map(({ properties }) => (isRecord(properties) ? properties[key] : undefined)));
      const isRequired = branches.some(({ required }) => Array.isArray(required) && required.includes(key));
      const isUnset = item === null && own.length > 0 && !isRequired && !typesOf(own).includes('null');
      return isUnset ? [] : [[key, repair(item, own)]];
    });
    const isSame = entries.length === Object.keys(value).length && entries.every(([key, item]) => item === value[key]);
    return isSame ? value : Object.fromEntries(entries);
  }

  return repair(args, branchesOf([root]));
}

function typesOf(branches: readonly JsonSchema[]): unknown[] {
  return branches.flatMap(({ type, nullable }) => (nullable === true ? [type, 'null'] : type));
}

/** Only text that reads back the same is taken, so "007" and a long id stay text. */
function unquote(text: string, types: readonly unknown[]): unknown {
  if (types.includes('string')) return text;
  if (types.includes('boolean') && (text === 'true' || text === 'false')) return text === 'true';
  const number = Number(text);
  const takesNumber = types.includes('number') || types.includes('integer');
  return takesNumber && Math.abs(number) <= Number.MAX_SAFE_INTEGER && String(number) === text ? number : text;
}
