import { addTo } from '../collections.js';
import { refuseAsTooComplex } from '../limits.js';
import type { Declaration, DeclarationReader } from './declaration.js';
import { Group } from './properties/longhands.js';
import { Skimmer } from './skim.js';

/** A list of declarations, with the latest first. */
export class Block {
  readonly normal: Declaration[] = [];
  readonly important: Declaration[] = [];
  readonly size: number;
  /** The groups that `normal` and `important` touch. */
  normalGroups = 0;
  importantGroups = 0;
  /** The bits of the longhands that they set. */
  bits = 0;
  /** The families of `Declares` that they touch. */
  declares = 0;
  /** For each custom property, its declarations in source order. */
  variables: Map<string, Declaration[]> | undefined = undefined;

  /** Takes the declarations in source order. */
  constructor(declarations: readonly Declaration[]) {
    this.size = declarations.length;
    for (const declaration of declarations) {
      const { property, name } = declaration;
      this.normalGroups |= declaration.marks;
      this.bits |= declaration.bits;
      this.declares |= property?.declares ?? 0;
      if (property === undefined) {
        addTo((this.variables ??= new Map()), name, declaration);
        this.normalGroups |= Group.variables;
      } else if (declaration.important) {
        this.important.push(declaration);
        this.importantGroups |= property.groups;
      } else {
        this.normal.push(declaration);
        this.normalGroups |= property.groups;
      }
    }
    this.normal.reverse();
    this.important.reverse();
  }

  /** So that a block can stand where a {@link LazyBlock} can. */
  read(): this {
    return this;
  }
}

/** The largest design systems declare a few thousand custom properties in one block. */
const MAX_DECLARATIONS = 40_000;

export function readDeclarations(item: Skimmer, reader: DeclarationReader): Declaration[] {
  const declarations: Declaration[] = [];
  for (let count = 0; item.next(); count++) {
    if (count > MAX_DECLARATIONS) refuseAsTooComplex('one of its CSS rules is too long');
    const declaration = item.hasBlock ? null : reader.read(item.css, item.start, item.headEnd);
    if (declaration !== null) declarations.push(declaration);
  }
  return declarations;
}

export function readBlock(css: string, reader: DeclarationReader): Block {
  return new Block(readDeclarations(new Skimmer(css, 'declarations'), reader));
}

/** The declarations of a sheet's rule, which stay text until the rule first matches. */
export class LazyBlock {
  private readonly css: string;
  private readonly reader: DeclarationReader;
  private block: Block | undefined = undefined;

  constructor(css: string, reader: DeclarationReader) {
    this.css = css;
    this.reader = reader;
  }

  read(): Block {
    if (this.block === undefined) {
      this.block = readBlock(this.css, this.reader);
      this.reader.budget?.retain(200 + 120 * this.block.size);
    }
    return this.block;
  }
}
