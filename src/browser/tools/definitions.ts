// What the model is told about each tool.
import type { JsonSchema, ToolDefinition } from '../../tools/index.js';
import { KEYS } from '../session/keys.js';

const MAX_FIELDS = 50;

const OFFSET = {
  type: 'integer',
  minimum: 0,
  description: 'Where to go on, as the last output said. Leave out to start.',
};
const REF = { type: 'integer', minimum: 1, description: 'The number of a control, from browser_controls.' };
const TEXT = { type: 'string', maxLength: 100_000 };

function objectOf(properties: Record<string, JsonSchema>, ...required: string[]): JsonSchema {
  return { type: 'object', properties, required, additionalProperties: false };
}

export const NAVIGATE: ToolDefinition = /* @__PURE__ */ define(
  'browser_navigate',
  'Opens a URL in the browser, or goes back one page, and returns the text that is visible on the page.',
  {
    url: { type: 'string', description: 'A complete http or https URL.' },
    back: { type: 'boolean', description: 'True to go back, instead of a url.' },
  },
);

export const READ: ToolDefinition = /* @__PURE__ */ define(
  'browser_read',
  'Returns the text that is visible on the page that is open in the browser.',
  {
    offset: OFFSET,
    scroll: {
      type: 'integer',
      minimum: -30,
      maximum: 30,
      description: 'How many screens to scroll down first. Only for pages that load more as they are scrolled.',
    },
  },
);

export const CONTROLS: ToolDefinition = /* @__PURE__ */ define(
  'browser_controls',
  'Lists the visible links, buttons and fields of the open page, each with the number to click or type at. ' +
    'Links that only scroll within the page, or repeat an earlier one, are left out.',
  {
    offset: OFFSET,
    hover: { ...REF, description: 'The number of a control to rest the pointer on first, to open its menu.' },
  },
);

export const CLICK: ToolDefinition = /* @__PURE__ */ define(
  'browser_click',
  'Clicks a link, button or other control on the open page.',
  { ref: REF },
  'ref',
);

export const TYPE: ToolDefinition = /* @__PURE__ */ define(
  'browser_type',
  'Replaces the text in a field or editor, picks the choice with this text from a select, or sets a check box to ' +
    '"true" or "false". Give ref and text for one field, or fields to fill a whole form in one call.',
  {
    ref: REF,
    text: TEXT,
    fields: {
      type: 'array',
      maxItems: MAX_FIELDS,
      items: /* @__PURE__ */ objectOf({ ref: REF, text: TEXT }, 'ref', 'text'),
    },
    submit: { type: 'boolean', description: 'Whether to press Enter in the last field, which may send the form.' },
  },
);

export const PRESS: ToolDefinition = /* @__PURE__ */ define(
  'browser_press',
  'Presses a key on a control. Only Escape needs no ref.',
  { key: { type: 'string', enum: KEYS }, ref: REF },
  'key',
);

export const DIALOG: ToolDefinition = /* @__PURE__ */ define(
  'browser_dialog',
  'Answers the confirm or prompt dialog that another browser tool has reported.',
  {
    accept: { type: 'boolean', description: 'True for OK, and false for Cancel.' },
    text: { ...TEXT, description: 'What to enter into a prompt.' },
  },
  'accept',
);

export const TABS: ToolDefinition = /* @__PURE__ */ define(
  'browser_tabs',
  'Lists the open tabs. It can first switch to one, or close one.',
  {
    switch: { type: 'integer', minimum: 1, description: 'The number of the tab to bring to the front.' },
    close: { type: 'integer', minimum: 1, description: 'The number of the tab to close.' },
  },
);

export const UPLOAD: ToolDefinition = /* @__PURE__ */ define(
  'browser_upload',
  'Clicks a control that asks for a file, and gives it a file from the workspace.',
  { ref: REF, path: { type: 'string', description: 'The path of the file in the workspace.' } },
  'ref',
  'path',
);

function define(
  name: string,
  description: string,
  properties: Record<string, JsonSchema>,
  ...required: string[]
): ToolDefinition {
  // OpenAI's strict mode has a model give every argument, with null for those that it leaves out.
  const entries = Object.entries(properties).map(([key, schema]): [string, JsonSchema] => [
    key,
    required.includes(key) ? schema : { ...schema, type: [schema['type'], 'null'] },
  ]);
  return { name, description, inputSchema: objectOf(Object.fromEntries(entries), ...required) };
}
