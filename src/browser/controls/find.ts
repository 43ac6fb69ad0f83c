import type { Handle } from '../devtools.js';
import type { Box } from '../read/box.js';
import type { View } from '../read/look.js';
import { attributeOf, oneLine, tagOf } from './boxes.js';
import { boxesOf, findCandidates, type Candidate } from './candidates.js';
import { findCaptions, type Caption } from './captions.js';
import { findGroups } from './groups.js';
import { iconNamer } from './icons.js';
import { inputOfLabel } from './labels.js';
import { usableControls } from './modal.js';
import { PageText } from './page-text.js';
import { findRedundantLinks } from './redundant-links.js';
import { stateReader } from './state.js';
import type { BrowserControl } from './types.js';
import { FIELD_ROLE } from './words.js';

const MAX_LABEL_CHARS = 80;
/** The choices of an open list that are named. */
const MAX_CHOICES = 300;

export interface FoundControl extends Handle {
  control: Omit<BrowserControl, 'ref'>;
}

const shorten = (text: string): string => oneLine(text, MAX_LABEL_CHARS);
const joinLabel = (...parts: (string | undefined)[]): string =>
  shorten(
    parts
      .map((part) => part?.trim())
      .filter(Boolean)
      .join(': '),
  );

function nameOf(candidate: Candidate, caption: Caption | undefined, nameIcon: ReturnType<typeof iconNamer>): string {
  const isField = FIELD_ROLE.test(candidate.role);
  const words = joinLabel(caption?.text, isField ? '' : candidate.text);
  // A sign such as × is an icon too.
  if (/[\p{L}\p{N}]/u.test(words) || candidate.box.sheet.capture.inspections.get(candidate.box.node)?.hasPlaceholder)
    return words;
  const icon = nameIcon(candidate.box, shorten(candidate.text));
  return icon ? `${words} (${icon})`.trim() : words;
}

/** An empty rich editor draws its placeholder with `::before`. */
function showsOnlyGeneratedText(box: Box, pageText: PageText): boolean {
  return (
    attributeOf(box, 'contenteditable') !== undefined &&
    pageText.inside(box).every((piece) => tagOf(piece.box).startsWith('::'))
  );
}

/** The controls that a person can see and use, in drawing order. */
export function findControls(view: View): FoundControl[] {
  const boxes = boxesOf(view);
  const candidates = findCandidates(view, boxes);
  const pageText = new PageText(view);
  const captions = findCaptions(candidates, boxes, pageText);
  const usedLabels = new Set([...captions.values()].map(({ label }) => label));
  const redundant = findRedundantLinks(candidates, boxes, pageText);
  const nameIcon = iconNamer();

  const names = new Map<Candidate, string>();
  for (const candidate of usableControls(candidates.shown, boxes)) {
    if (usedLabels.has(candidate) || redundant.has(candidate)) continue;
    const name = nameOf(candidate, captions.get(candidate), nameIcon);
    if (name || candidate.role !== 'label' || inputOfLabel(candidate.box)) names.set(candidate, name);
  }
  const groups = findGroups(names, candidates, pageText);
  const stateOf = stateReader();

  return [...names].map(([candidate, name]) => {
    const { box, text } = candidate;
    const role = candidate.role === 'label' && inputOfLabel(box)?.type === 'file' ? 'file' : candidate.role;
    const { tree, world, inspections } = box.sheet.capture;
    const { hasPlaceholder = showsOnlyGeneratedText(box, pageText), choices } = inspections.get(box.node) ?? {};
    const caption = captions.get(candidate);
    const state = stateOf(candidate);
    const label = joinLabel(caption?.isGuess ? '' : caption?.text, text) || name;
    const control: FoundControl['control'] = {
      role,
      label: state.checked ? `${label} (checked)`.trim() : label,
      name,
      ...state,
    };
    const group = groups.get(candidate);
    if (group) control.group = group;
    if (FIELD_ROLE.test(role) && /\S/.test(text)) control[hasPlaceholder ? 'placeholder' : 'value'] = shorten(text);
    if (choices) control.choices = choices.slice(0, MAX_CHOICES).map(shorten);
    return { world, backendNodeId: tree.backendId(box.node), control };
  });
}
