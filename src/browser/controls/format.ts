import type { BrowserControl } from './types.js';

const FLAGS = ['checked', 'selected', 'expanded', 'disabled'] as const;

/** The page's words are quoted, so that they cannot pass for a state or for another line. */
function formatControl(control: BrowserControl): string {
  const { ref, role, name, value, placeholder, format, group, choices } = control;
  const quote = JSON.stringify;
  const parts = [
    `[${ref}] ${role}`,
    name && quote(name),
    value && `value=${quote(value)}`,
    placeholder && `placeholder=${quote(placeholder)}`,
    format && `format=${format}`,
    ...FLAGS.filter((flag) => control[flag]),
    group && `in ${quote(group)}`,
    choices && `choices: ${quote(choices)}`,
  ];
  return parts.filter(Boolean).join(' ');
}

export function formatControls(controls: readonly BrowserControl[]): string {
  return controls.map(formatControl).join('\n');
}
