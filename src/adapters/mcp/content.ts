import { canonicalJson, isRecord } from '../../tools/internal.js';

interface ContentBlock {
  type?: string;
  text?: string;
  uri?: string;
  name?: string;
  description?: string;
  mimeType?: string;
  resource?: { uri?: string; text?: string; mimeType?: string };
}

export interface ToolResult {
  content?: ContentBlock[] | null;
  structuredContent?: unknown;
  isError?: boolean;
}

/**
 * All of a result as one value, for the gate to bound and frame. An error result is thrown as a plain `Error`, whose
 * message the gate frames likewise.
 */
export function outputOf(result: ToolResult): unknown {
  // Serialisers write null for a field that is not set.
  const { structuredContent, isError } = result;
  const content = result.content ?? [];
  const parts = content.map(textOf);
  if (structuredContent !== undefined && structuredContent !== null) {
    // Left as a value, JSON is cut into JSON that is still valid.
    if (parts.length === 0 && !isError) return structuredContent;
    if (!repeats(structuredContent, content)) parts.push(JSON.stringify(structuredContent));
  }
  const text = parts.join('\n\n');
  if (isError) throw new Error(text);
  return text;
}

function textOf({ type, text, resource, uri, name, description, mimeType }: ContentBlock): string {
  if (type === 'text') return text ?? '';
  if (type === 'resource_link') return `[link: ${[name, uri, description].filter(Boolean).join(', ')}]`;
  if (typeof resource?.text === 'string') return `[resource: ${resource.uri}]\n${resource.text}`;
  // No frame can be put around pixels or sound.
  return `[left out: ${[type, resource?.uri, mimeType ?? resource?.mimeType].filter(Boolean).join(', ')}]`;
}

/** Whether structured content only says again what the blocks say, as it is or under one key such as `result`. */
function repeats(structured: unknown, content: ContentBlock[]): boolean {
  const values = isRecord(structured) ? Object.values(structured) : [];
  const forms = values.length === 1 ? [structured, values[0]] : [structured];
  const texts = content.map(({ text }) => text);
  if (forms.some((form) => typeof form === 'string' && texts.includes(form))) return true;
  const said = new Set([content, texts, ...texts.map(parse)].map(canonicalJson));
  return forms.some((form) => form !== null && said.has(canonicalJson(form)));
}

function parse(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? 'null');
  } catch {
    return null;
  }
}
