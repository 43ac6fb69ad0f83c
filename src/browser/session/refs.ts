import type { Handle, CdpTarget } from '../devtools.js';
import { failure } from '../failures.js';
import type { FoundControl } from '../controls/find.js';
import type { BrowserControl } from '../controls/types.js';

interface Entry extends Handle {
  /** The document that the element was found in. Ids repeat from one renderer process to the next. */
  loaderId: string;
}

/** The numbers by which a model points at controls. One never comes to mean another element. */
export class Refs {
  #entries = new Map<number, Entry>();
  #refs = new Map<string, number>();
  #next = 1;

  /** Numbers the controls. Those that were in the last list keep their number, and the rest of that list is void. */
  async assign(controls: readonly FoundControl[]): Promise<BrowserControl[]> {
    const loaderIds = new Map<CdpTarget, string>();
    for (const { world } of controls) {
      if (!loaderIds.has(world.target)) loaderIds.set(world.target, (await world.target.topFrame()).loaderId);
    }
    const known = this.#refs;
    this.#refs = new Map();
    this.#entries = new Map();
    return controls.map(({ world, backendNodeId, control }) => {
      const loaderId = loaderIds.get(world.target)!;
      const key = `${loaderId} ${backendNodeId}`;
      const ref = known.get(key) ?? this.#next++;
      this.#refs.set(key, ref);
      this.#entries.set(ref, { world, backendNodeId, loaderId });
      return { ref, ...control };
    });
  }

  /** `page` is the target of the page in front. */
  async find(ref: number, page: CdpTarget): Promise<Handle> {
    const entry = this.#entries.get(ref);
    let world = entry?.world;
    while (world?.owner) world = world.owner.world;
    const frame = await entry?.world.target.topFrame().catch(() => undefined);
    if (!entry || world?.target !== page || frame?.loaderId !== entry.loaderId) throw failure('noControl');
    return entry;
  }
}
