// Finds the tables, rows and cells among the boxes, by their display, their tags and their ARIA roles.
import type { PageBox } from './box.js';
import type { Flow } from './flow.js';
import type { Frame } from './frame.js';
import { Table } from './table.js';
import { ARIA_TABLE_ROLES, type TagRole } from './tags.js';

type TablePart = Extract<TagRole, 'table' | 'row-group' | 'row' | 'cell'>;

/** The part that a box plays in a table. Cells that CSS stacks as blocks play none. */
export function tablePartOf(box: PageBox, frame: Frame, ariaRole: string | undefined): TablePart | undefined {
  const { outer, inner } = box.style.display;
  const { role } = frame;
  if (outer === 'cell') return 'cell';
  if (role === 'table' || role === 'row-group' || role === 'row') return role;
  if (outer === 'row') return box.css('display').endsWith('-group') ? 'row-group' : 'row';
  if (role === 'cell') return frame.parent!.holdsCells ? role : undefined;
  const part = ariaRole === undefined ? undefined : (ARIA_TABLE_ROLES.get(ariaRole) as TablePart | undefined);
  if (part === 'cell') return frame.row === undefined ? undefined : part;
  if (part === 'row') return frame.tableHolder === undefined ? undefined : part;
  return part ?? (inner === 'table' && outer !== 'contents' ? 'table' : undefined);
}

export function openTablePart(
  part: TablePart,
  box: PageBox,
  frame: Frame,
  flow: Flow,
  ariaRole: string | undefined,
): void {
  if (part === 'table') {
    const isPresentation = ariaRole === 'presentation' || ariaRole === 'none';
    frame.tableKind = isPresentation ? 'presentation' : frame.role === 'table' || ariaRole ? 'data' : 'styled';
    frame.tableHolder = frame;
    frame.group = frame.row = undefined;
    return;
  }
  flow.endLine(1);
  flow.heading = 0;
  // CSS wraps rows and cells that stand in no table in one of their own.
  const holder = (frame.tableHolder ??= frame.parent!);
  const table = (holder.table ??= new Table(flow.queue, flow.container, holder.tableKind, flow.isMarkdown));
  if (part === 'row-group') {
    const display = box.css('display') || box.tag;
    frame.group = table.addGroup(/head/.test(display) || box.tag === 'thead' ? -1 : /foot/.test(display) ? 1 : 0);
  } else if (part === 'row') {
    frame.row = table.addRow(frame.group);
    frame.holdsCells = box.style.display.inner !== 'flow' || box.style.display.outer === 'contents';
  } else {
    frame.cell = table.addCell(box, frame.row, box.tag === 'th' || ariaRole?.endsWith('header') === true);
    frame.isCell = true;
    frame.tableHolder = frame.group = frame.row = undefined;
  }
}

/** Ends the table that a box holds, and then the cell that it is. */
export function closeTablePart(frame: Frame, flow: Flow): void {
  const { table, cell } = frame;
  flow.endLine(1);
  if (table !== undefined) {
    if (table.finish()) flow.endLine(2);
    if (cell !== undefined) cell.nesting = Math.max(cell.nesting, table.nesting);
  }
  if (frame.isCell) cell!.end = flow.queue.cut();
}
