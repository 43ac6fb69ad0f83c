import { MIN_WINDOW_PX } from '../../html/internal.js';
import type { Box } from '../read/box.js';
import { heightOf, intersect, touches, widthOf } from '../read/geometry.js';
import type { View } from '../read/look.js';
import { isRun } from '../read/scene.js';
import { isBoxInSight } from '../read/write.js';
import { attributeOf, tagOf } from './boxes.js';
import { CONTROL_ROLES, INPUT_ROLES } from './words.js';

/** No more of a control's text is collected than could be shown. */
const MAX_TEXT_CHARS = 320;
/** A longer text above a closed list is prose, and not the title of a menu. */
const MAX_MENU_TITLE_CHARS = 40;
/** How many levels a code editor puts between its frame and the text area that takes its keys. */
const MAX_EDITOR_DEPTH = 3;

/** An element that may be a control. */
export interface Candidate {
  box: Box;
  role: string;
  /** The visible text inside it. */
  text: string;
  /** The candidate around it. */
  outer: Candidate | undefined;
}

export interface Candidates {
  /** Those that a person can see, in drawing order. */
  shown: Candidate[];
  /** The nearest candidate at or around each box. */
  nearest: ReadonlyMap<Box | undefined, Candidate>;
}

function roleOf(box: Box, outer: Candidate | undefined): string | undefined {
  const declared = attributeOf(box, 'role');
  if (declared && CONTROL_ROLES.includes(declared)) return declared;
  switch (tagOf(box)) {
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
  const isButton = showsHand || attributeOf(box, 'aria-haspopup') !== undefined;
  const isInControl = outer !== undefined && outer.role !== 'menu';
  return isButton && !isInControl && box.sheet.capture.tree.isElement(box.node) ? 'button' : undefined;
}

function hasArea(box: Box): boolean {
  const area = intersect(box.rect, box.place.clip);
  return box.style.css.visibility === 'visible' && Math.min(widthOf(area), heightOf(area)) >= MIN_WINDOW_PX;
}

/** CodeMirror 5, Ace and Monaco draw their own text, and take keys in a text area that cannot be seen. */
function editorAround(box: Box): Box | undefined {
  if (tagOf(box) !== 'textarea' || box.style.css.visibility !== 'visible') return undefined;
  if (hasArea(box) && box.style.opacity > 0) return undefined;
  let editor = box.parent;
  for (let depth = 1; editor && !hasArea(editor) && depth < MAX_EDITOR_DEPTH; depth++) editor = editor.parent;
  return editor && !/^(?:html|body|form)$/.test(tagOf(editor)) && touches(editor.rect, box.rect) ? editor : undefined;
}

/** A menu that CSS opens on hover shows no sign of it but the list that it holds back. */
function holdsClosedList(box: Box): boolean {
  if (!/^(?:li|div)$/.test(tagOf(box))) return false;
  const { tree } = box.sheet.capture;
  // The list follows a short title, so it is among the first few nodes.
  for (let node = box.node + 1; node < box.node + 10 && tree.parent(node) >= box.node; node++) {
    if (tree.parent(node) === box.node && tree.name(node) === 'ul') return tree.layoutOf(node) < 0;
  }
  return false;
}

function isVisible({ box, role, text }: Candidate, { occlusion }: View): boolean {
  if (/\S/.test(text)) return true;
  // A styled upload button is a transparent file field over a picture of one.
  return role === 'file' ? hasArea(box) : isBoxInSight(box, occlusion);
}

/** Finds the elements that a person could click or type into, with the text that shows in each. */
export function findCandidates(view: View, boxes: readonly Box[]): Candidates {
  const editors = new Set(boxes.map(editorAround));
  const all: Candidate[] = [];
  const nearest = new Map<Box | undefined, Candidate>();
  const guessed = new Set<Candidate>();
  for (const box of boxes) {
    const outer = nearest.get(box.parent);
    const declared = roleOf(box, outer);
    const role = declared ?? (editors.has(box) ? 'textbox' : !outer && holdsClosedList(box) ? 'menu' : undefined);
    const candidate = role ? { box, role, text: '', outer } : outer;
    if (!candidate) continue;
    if (role) all.push(candidate);
    if (role && !declared) guessed.add(candidate);
    nearest.set(box, candidate);
  }
  for (const { box, text } of view.pieces) {
    const own = nearest.get(box);
    // A link in a label is part of the label's words. The value of a field in it is not.
    for (const candidate of [own, own?.role === 'link' ? own.outer : undefined]) {
      if (candidate && candidate.text.length < MAX_TEXT_CHARS) candidate.text += text;
    }
  }

  const visible = all.filter((candidate) => isVisible(candidate, view));
  const holders = new Set(visible.map(({ outer }) => outer));
  const isWrongGuess = (candidate: Candidate): boolean =>
    holders.has(candidate) ||
    (candidate.role === 'menu' && (!/\S/.test(candidate.text) || candidate.text.length > MAX_MENU_TITLE_CHARS));
  return { shown: visible.filter((candidate) => !guessed.has(candidate) || !isWrongGuess(candidate)), nearest };
}

export function boxesOf({ scene }: View): Box[] {
  return scene.filter((item): item is Box => !isRun(item));
}
