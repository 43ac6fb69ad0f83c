// Writes our tree and stock parse5's in one notation, a line for each node, with comments left out.
import { html, parse } from 'parse5';

const describeAttribute = ({ name, value }) => `${JSON.stringify(name)}=${JSON.stringify(value)}`;

/** `view` turns a node into a string for text, null for a comment, or `{ label, attrs, children }`. */
function outline(root, view) {
  const lines = [];
  let text = '';
  const pending = [root];
  while (pending.length > 0) {
    const next = pending.pop();
    const node = next === undefined ? { label: 'end', attrs: [] } : view(next);
    if (typeof node === 'string') text += node;
    if (node === null || typeof node === 'string') continue;
    if (text !== '') lines.push(JSON.stringify(text));
    text = '';
    lines.push([node.label, ...node.attrs.map(describeAttribute)].join(' '));
    if (node.children) pending.push(undefined);
    for (const child of node.children?.toReversed() ?? []) pending.push(child);
  }
  return lines;
}

function viewStock(node) {
  if (node.nodeName === '#text') return node.value;
  if (node.childNodes === undefined) return null;
  const label = node.tagName === undefined ? 'root' : `${node.namespaceURI} ${node.tagName}`;
  return { label, attrs: node.attrs ?? [], children: [...(node.content ? [node.content] : []), ...node.childNodes] };
}

const NAMESPACES = [html.NS.HTML, html.NS.SVG, html.NS.MATHML];

function viewOurs(tree, node) {
  if (tree.isText(node)) return tree.text(node);
  const children = tree.templateContents.has(node) ? [tree.templateContents.get(node)] : [];
  for (let child = tree.first(node); child; child = tree.next(child)) children.push(child);
  const label = tree.isRoot(node) ? 'root' : `${NAMESPACES[tree.namespace(node)]} ${tree.tag(node)}`;
  return { label, attrs: tree.attributeList(node), children };
}

export function stockOutline(source) {
  const document = parse(source);
  return [document.mode, ...outline(document, viewStock)];
}

export const ourOutline = ({ tree, mode }) => [mode, ...outline(1, (node) => viewOurs(tree, node))];
