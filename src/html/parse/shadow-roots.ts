import { addTo } from '../collections.js';
import type { Budget } from '../limits.js';
import type { Steps } from '../steps.js';
import { childNodes, descendants } from './traversal.js';
import { HTML, NONE, type NodeId, type Tree } from './tree.js';

/** The elements that can host a shadow root: these, and any custom element. */
const HOST_TAG = /^(?:article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$|-/;

/** Turns each `<template shadowrootmode>` into its parent's shadow root. */
export function* attachShadowRoots(tree: Tree): Steps {
  for (const [template, content] of tree.templateContents) {
    const host = tree.parent(template);
    yield;
    if (!/^(?:open|closed)$/i.test(tree.attribute(template, 'shadowrootmode') ?? '')) continue;
    if (tree.shadowRoot(host) !== NONE || tree.namespace(host) !== HTML || !HOST_TAG.test(tree.tag(host))) continue;
    tree.attachShadowRoot(host, content);
    tree.detach(template);
  }
}

/** Files a host's children under the slots that show them, and returns those that no slot takes. */
export function assignSlots(tree: Tree, host: NodeId, assigned: Map<NodeId, NodeId[]>, budget: Budget): NodeId[] {
  const slots = new Map<string, NodeId>();
  for (const element of descendants(tree, tree.shadowRoot(host)).reverse()) {
    budget.spend(4);
    if (tree.is(element, 'slot')) slots.set(tree.attribute(element, 'name') ?? '', element);
  }
  for (const slot of slots.values()) assigned.delete(slot);
  return childNodes(tree, host).filter((child) => {
    budget.spend(8);
    const slot = slots.get((!tree.isText(child) && tree.attribute(child, 'slot')) || '');
    if (slot !== undefined) addTo(assigned, slot, child);
    return slot === undefined;
  });
}
