import { canonicalJson } from '../../canonical-json.js';
import { isRecord } from '../../json-schema.js';
import type { StandardResult } from '../../tool.js';
import { nodesOf, unifyDialects, type SchemaNode } from './dialects.js';
import { dereference, format, validate, type OutputUnit, type Schema } from './library.js';
import { compilePattern } from './pattern.js';

/** A check holds the thread, and references that branch can double its work at each level. Honest ones take 1 ms. */
const MAX_CHECK_MS = 2000;
/** Reading the clock costs more than a step. */
const STEPS_PER_READING = 256;
/** `patternProperties` compares each key with each, where the clock cannot be read. */
const MAX_KEYS = 10_000;
const TOO_MANY = { message: `More than ${MAX_KEYS} keys. Send fewer at a time.` };

/** Far more than a model is shown. */
const MAX_ISSUES = 50;

/** Errors run from the outside in, and these only point at a deeper one. */
const POINTERS = /^(?:properties|patternProperties|items|\$ref|allOf|false)$/;

/** Compiles a JSON Schema, given as text. This and the check that it returns throw if the schema gives no answer. */
export function compileJsonSchema(json: string): (value: unknown) => StandardResult<unknown> {
  let deadline = 0;
  let steps = 0;
  function checkTime(): void {
    if (++steps % STEPS_PER_READING === 0) readClock();
  }
  function readClock(): void {
    deadline ||= performance.now() + MAX_CHECK_MS;
    if (performance.now() > deadline) throw new Error('The check took too long');
  }

  const schema = JSON.parse(json) as Schema;
  const nodes = nodesOf(schema);
  unifyDialects(nodes);
  const lookup = dereference(schema);

  // The validator would give patterns to `RegExp`. Its one way to call out is a format, so each pattern becomes one.
  const formats: Record<string, (text: string) => boolean> = {};
  const keyed: [node: SchemaNode, patterns: [string, unknown][]][] = [];
  const formatFor = (pattern: string): string => {
    let test: ((text: string) => boolean) | undefined;
    formats[`/${pattern}/`] ??= (text) => (test ??= compilePattern(pattern, checkTime))(text);
    return `/${pattern}/`;
  };
  for (const node of nodes) {
    if (node.pattern !== undefined) node.format = formatFor(node.pattern as string);
    delete node.pattern;
    const patterns = Object.entries(node.patternProperties ?? {});
    if (patterns.length > 0) keyed.push([node, patterns.map(([pattern, child]) => [formatFor(pattern), child])]);
  }

  // The validator compares each item with each. The lists that repeat an item are found beforehand, and forbidden.
  const repeating: SchemaNode = { enum: [] };
  const unique = nodes.filter((node) => node.uniqueItems === true);
  for (const node of unique) {
    delete node.uniqueItems;
    node.allOf = [node.allOf ?? [], { not: repeating }].flat();
  }

  // The validator reads `$ref` whenever it enters a schema, which is the one moment at which it can be stopped.
  for (const node of [...nodes, repeating]) {
    const { $ref } = node;
    Object.defineProperty(node, '$ref', { get: () => (readClock(), $ref) });
  }

  return (value) => {
    deadline = 0;
    const containers = unique.length > 0 || keyed.length > 0 ? containersIn(value) : [];
    const keys = [...new Set(keyed.length > 0 ? containers.flatMap(namesIn) : [])];
    if (keys.length > MAX_KEYS) return { issues: [TOO_MANY] };
    repeating.enum = unique.length > 0 ? containers.filter((container) => (readClock(), repeatsAnItem(container))) : [];
    // There is no such way for `patternProperties`: each of its patterns becomes a list of the keys that it matches.
    for (const [node, patterns] of keyed) {
      node.patternProperties = Object.fromEntries(
        patterns.map(([name, child], index) => [anyOf(keys.filter(formats[name]!), index), child]),
      );
    }
    // The table of formats is shared with every other user of the validator, so nothing stays in it.
    Object.assign(format, formats);
    try {
      const { valid, errors } = validate(value, schema, '2019-09', lookup);
      return valid ? { value } : { issues: toIssues(errors, value) };
    } finally {
      for (const name in formats) delete format[name];
      repeating.enum = [];
    }
  };
}

function containersIn(value: unknown): object[] {
  return isRecord(value) ? [value, ...Object.values(value).flatMap(containersIn)] : [];
}

function repeatsAnItem(value: unknown): boolean {
  return Array.isArray(value) && new Set(value.map(canonicalJson)).size < value.length;
}

function namesIn(container: object): string[] {
  return Array.isArray(container) ? [] : Object.keys(container);
}

/** A pattern for exactly these keys. Its first choice never matches, and tells it from another for the same keys. */
function anyOf(keys: readonly string[], index: number): string {
  return `^(?:${[`[]${index}`, ...keys.map((key) => key.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'))].join('|')})$`;
}

function toIssues(errors: readonly OutputUnit[], value: unknown): { path: string[]; message: string }[] {
  const telling = errors.filter(({ keyword }) => !POINTERS.test(keyword));
  return (telling.length > 0 ? telling : errors).slice(0, MAX_ISSUES).map(({ instanceLocation, keyword, error }) => {
    const path = instanceLocation.split('/').slice(1).map(decodeURIComponent);
    const instance = path.reduce((parent, key) => (isRecord(parent) ? parent[key] : undefined), value);
    if (keyword === 'not' && repeatsAnItem(instance)) return { path, message: 'The items must all differ.' };
    return { path, message: error.replace('does not match additional properties schema', 'is not expected here') };
  });
}
