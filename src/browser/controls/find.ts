import { MIN_WINDOW_PX } from '../../html/visibility/thresholds.js';
import { stripInvisible } from '../../text/invisible.js';
import type { Handle } from '../devtools.js';
import type { Box } from '../read/box.js';
import { BLACK, WHITE } from '../read/colour.js';
import { CONTROL_ROLES, ICON_WORDS, INPUT_ROLES } from './words.js';
import { heightOf, intersect, widthOf } from '../read/geometry.js';
import { isRun } from '../read/scene.js';
import type { Sight } from '../read/sight.js';
import type { View } from '../read/look.js';

const MAX_LABEL_CHARS = 80;

export interface FoundControl extends Handle {
  role: string;
  label: string;
  /** What a drop-down list offers, while it is open. */
  choices: string[] | undefined;
}

interface Candidate {
  box: Box;
  role: string;
  /** The visible text inside it. */
  text: string;
  /** An icon word from its attributes, or from those of an image in it. */
  icon: string | undefined;
  /** The candidate around it. */
  outer: Candidate | undefined;
  /** The label element that names it. */
  caption?: Candidate | undefined;
}

const attributeOf = ({ sheet, node }: Box, name: string): string | undefined =>
  sheet.capture.tree.attribute(node, name);

function roleOf(box: Box, outer: Candidate | undefined): string | undefined {
  const { tree } = box.sheet.capture;
  const declared = attributeOf(box, 'role');
  if (declared && CONTROL_ROLES.includes(declared)) return declared;
  switch (tree.name(box.node)) {
    case 'a':
      if (attributeOf(box, 'href') !== undefined) return 'link';
      break;
    case 'button':
    case 'summary':
      return 'button';
    case 'input':
      return INPUT_ROLES.get(attributeOf(box, 'type')?.toLowerCase() ?? '') ?? 'textbox';
    case 'textarea':
      return 'textbox';
    case 'select':
      return 'select';
    case 'label':
      return 'label';
  }
  if (/^(?:|true|plaintext-only)$/i.test(attributeOf(box, 'contenteditable') ?? 'false')) return 'textbox';
  // Frameworks listen for clicks on the root, so the pointing hand is the only sign that an element takes them.
  const showsHand = box.style.css.cursor === 'pointer' && box.parent?.style.css.cursor !== 'pointer';
  return showsHand && !outer && tree.isElement(box.node) ? 'button' : undefined;
}

function iconOf(box: Box): string | undefined {
  const name = attributeOf(box, 'aria-label') ?? attributeOf(box, 'alt') ?? attributeOf(box, 'title');
  return name && ICON_WORDS.exec(name)?.[0].toLowerCase();
}

/** The controls that a person can see, in drawing order, each named by visible text alone. */
export function findControls({ scene, pieces, sight }: View): FoundControl[] {
  const candidates: Candidate[] = [];
  const nearest = new Map<Box | undefined, Candidate | undefined>();
  for (const box of scene) {
    if (isRun(box)) continue;
    const outer = nearest.get(box.parent);
    const role = roleOf(box, outer);
    if (role) candidates.push({ box, role, text: '', icon: undefined, outer });
    const candidate = role ? candidates.at(-1) : outer;
    if (!candidate) continue;
    candidate.icon ??= iconOf(box);
    nearest.set(box, candidate);
  }
  for (const { box, text } of pieces) {
    const own = nearest.get(box);
    // A link in a label is part of the label's words. The value of a field in it is not.
    for (const candidate of [own, own?.role === 'link' ? own.outer : undefined]) {
      if (candidate && candidate.text.length < 4 * MAX_LABEL_CHARS) candidate.text += text;
    }
  }
  attachCaptions(candidates);

  const shown = new Set(candidates.filter((candidate) => isShown(candidate, sight)));
  // A styled check box hides its input, and a person clicks the label instead.
  const captions = new Set([...shown].map(({ caption }) => caption));
  const isListed = (candidate: Candidate): boolean =>
    candidate.role !== 'label' || (!captions.has(candidate) && /\S/.test(candidate.text));
  return [...shown].filter(isListed).map((candidate) => {
    const { capture } = candidate.box.sheet;
    const backendNodeId = capture.tree.backendId(candidate.box.node);
    const choices = capture.inspections.get(candidate.box.node)?.choices?.map(shorten);
    return { world: capture.world, backendNodeId, role: candidate.role, label: labelOf(candidate), choices };
  });
}

function attachCaptions(candidates: readonly Candidate[]): void {
  const key = (box: Box, attribute: string): string =>
    `${box.sheet.capture.tree.frameId} ${attributeOf(box, attribute)}`;
  const labels = candidates.filter(({ box, role }) => role === 'label' && attributeOf(box, 'for'));
  const byTarget = new Map(labels.map((label) => [key(label.box, 'for'), label]));
  for (const field of candidates) {
    if (field.role === 'link' || field.role === 'label') continue;
    const named = attributeOf(field.box, 'id') ? byTarget.get(key(field.box, 'id')) : undefined;
    field.caption = named ?? (field.outer?.role === 'label' ? field.outer : undefined);
  }
}

function isShown({ box, text }: Candidate, sight: Sight): boolean {
  if (/\S/.test(text)) return true;
  const area = intersect(box.rect, box.place.clip);
  if (box.style.css.visibility !== 'visible' || Math.min(widthOf(area), heightOf(area)) < MIN_WINDOW_PX) return false;
  const mark = { box, position: box.position, colours: [BLACK, WHITE], fontPx: heightOf(area), isWholeBox: true };
  return sight.showsMostly(mark, area);
}

function shorten(label: string): string {
  const chars = Array.from(stripInvisible(label));
  return chars.length > MAX_LABEL_CHARS ? `${chars.slice(0, MAX_LABEL_CHARS - 1).join('')}…` : chars.join('');
}

function labelOf({ box, caption, text, icon }: Candidate): string {
  const words = [caption?.text ?? '', text].map((part) => part.replace(/\s+/g, ' ').trim()).filter(Boolean);
  const label = shorten(words.join(': ') || (icon ? `(${icon})` : ''));
  return box.sheet.capture.inspections.get(box.node)?.isChecked ? `${label} (checked)`.trim() : label;
}
