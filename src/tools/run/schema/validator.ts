import { dereference, format, validate, type OutputUnit, type Schema } from '@cfworker/json-schema';
import { isRecord } from '../../json-schema.js';
import type { StandardResult } from '../../tool.js';
import { nodesOf, unifyDialects, type SchemaNode } from './dialects.js';
import { compilePattern } from './pattern.js';

/** A check holds the thread, and references that branch can double its work at each level. Honest ones take 1 ms. */
const MAX_CHECK_MS = 2000;
/** Reading the clock costs more than a step. */
const STEPS_PER_READING = 256;
/** `uniqueItems` and `patternProperties` compare each with each, where the clock cannot be read. */
const MAX_PAIRS = 10_000 ** 2;
const TOO_MANY = { message: 'More than 10000 items or keys. Send fewer at a time.' };

/** Errors run from the outside in, and these only point at a deeper one. */
const POINTERS = /^(?:properties|patternProperties|items|\$ref|false)$/;

/** Compiles a JSON Schema, given as text. This and the check that it returns throw if the schema gives no answer. */
export function compileJsonSchema(json: string): (value: unknown) => StandardResult<unknown> {
  let deadline = 0;
  let steps = 0;
  function checkTime(): void {
    if (++steps % STEPS_PER_READING > 0) return;
    deadline ||= performance.now() + MAX_CHECK_MS;
    if (performance.now() > deadline) throw new Error('The check took too long');
  }

  const schema = JSON.parse(json) as Schema;
  const nodes = nodesOf(schema);
  unifyDialects(nodes);
  const lookup = new Proxy(dereference(schema), { get: (known, uri: string) => (checkTime(), known[uri]) });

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

  const hasUniqueItems = nodes.some((node) => node.uniqueItems);

  return (value) => {
    deadline = 0;
    const containers = hasUniqueItems || keyed.length > 0 ? containersIn(value) : [];
    const keys = [...new Set(keyed.length > 0 ? containers.flatMap(namesIn) : [])];
    const lengths = [
      keys.length,
      ...(hasUniqueItems ? containers.filter(Array.isArray).map((list) => list.length) : []),
    ];
    if (lengths.reduce((pairs, length) => pairs + length ** 2, 0) > MAX_PAIRS) return { issues: [TOO_MANY] };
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
      return valid ? { value } : { issues: toIssues(errors) };
    } finally {
      for (const name in formats) delete format[name];
    }
  };
}

function containersIn(value: unknown): object[] {
  return isRecord(value) ? [value, ...Object.values(value).flatMap(containersIn)] : [];
}

function namesIn(container: object): string[] {
  return Array.isArray(container) ? [] : Object.keys(container);
}

/** A pattern for exactly these keys. Its first choice never matches, and tells it from another for the same keys. */
function anyOf(keys: readonly string[], index: number): string {
  return `^(?:${[`[]${index}`, ...keys.map((key) => key.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'))].join('|')})$`;
}

function toIssues(errors: readonly OutputUnit[]): { path: string[]; message: string }[] {
  const telling = errors.filter(({ keyword }) => !POINTERS.test(keyword));
  return (telling.length > 0 ? telling : errors).map(({ instanceLocation, error }) => ({
    path: instanceLocation.split('/').slice(1).map(decodeURIComponent),
    message: error,
  }));
}
