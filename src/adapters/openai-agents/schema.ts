import type { JsonSchema, StandardSchema } from '../../tools/index.js';
import { isRecord, validatorFor } from '../../tools/internal.js';
import { withValidator } from '../relay.js';

interface Shape {
  type?: string | string[];
  default?: unknown;
  anyOf?: Shape[];
  items?: Shape;
  properties?: Record<string, Shape>;
  required?: string[];
}

/**
 * Strict mode lists every argument as required, optional ones too, and only OpenAI holds a model to that. What another
 * model leaves out is filled in as strict mode would have it, so that rules see the value that the tool will get.
 */
export function fromStrictSchema(parameters: JsonSchema): StandardSchema {
  const shape = JSON.parse(JSON.stringify(parameters)) as Shape;
  const validate = validatorFor(shape as JsonSchema);
  return withValidator(shape as JsonSchema, (args) => {
    fillIn(args, shape);
    return validate(args);
  });
}

function isNullable({ type, anyOf }: Shape): boolean {
  return [type].flat().includes('null') || (anyOf ?? []).some(isNullable);
}

function fillIn(value: unknown, shape: Shape | undefined): void {
  if (!isRecord(value) || !shape) return;
  const choices = shape.anyOf?.filter(({ type }) => type !== 'null');
  if (choices?.length === 1) return fillIn(value, choices[0]);
  if (Array.isArray(value)) return value.forEach((item) => fillIn(item, shape.items));
  for (const [name, property] of Object.entries(shape.properties ?? {})) {
    if (Object.hasOwn(value, name)) fillIn(value[name], property);
    else if (shape.required?.includes(name) && (property.default !== undefined || isNullable(property))) {
      Reflect.set(value, name, structuredClone(property.default ?? null));
    }
  }
}
