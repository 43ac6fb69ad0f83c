import type { JsonStore } from '../../core/store.js';

/** Runs a task once this process's earlier updates to the session's records are done. */
export type OneAtATime = (task: () => Promise<void>) => Promise<void>;

/** One record that is read, changed and written back. Two processes that do so at once may lose a change. */
export interface SessionRecord<Value> {
  read(): Promise<Value>;
  update(change: (record: Value) => Partial<Value> | Promise<Partial<Value>>): Promise<void>;
}

export function openRecord<Value extends object>(
  records: JsonStore,
  oneAtATime: OneAtATime,
  name: string,
  empty: Value,
): SessionRecord<Value> {
  const read = async (): Promise<Value> => (await records.read<[Value]>([name]))[0] ?? empty;
  return {
    read,
    update: (change) =>
      oneAtATime(async () => {
        const record = await read();
        await records.write({ [name]: { ...record, ...(await change(record)) } });
      }),
  };
}
