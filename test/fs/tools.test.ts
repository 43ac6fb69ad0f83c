import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { workspaceTools } from '../../src/fs/index.js';
import { ALL, codeOf, onWindows, snapshot, workspaceWith } from './sandbox.js';

const NOTICE = /\n\[[^\n]* offset (\d+)\.\]$/;

async function toolsWith(tree, options = ALL) {
  const { root, workspace } = await workspaceWith(tree, options);
  const tools = workspaceTools(workspace);
  const call = (name, args) => tools.find((tool) => tool.name === name).execute(args);
  /** Follows the notices, as a model would. */
  async function pages(name, args) {
    const all = [];
    for (let offset = 0; !Number.isNaN(offset);) {
      const page = await call(name, { ...args, offset });
      expect(page.length).toBeLessThanOrEqual(20_000);
      expect(page.isWellFormed()).toBe(true);
      all.push(page.replace(NOTICE, ''));
      offset = Number(NOTICE.exec(page)?.[1]);
    }
    return all;
  }
  return { root, call, pages };
}

describe('workspaceTools', () => {
  it.each([
    [{}, ''],
    [{ delete: () => true }, ' delete_file:destructive'],
    [{ write: true }, ' write_file:write create_directory:write move_file:write'],
    [
      { write: true, overwrite: true },
      ' write_file:destructive create_directory:write move_file:destructive edit_file:write',
    ],
  ])('offers what %o switches on', async (options, more) => {
    const { workspace } = await workspaceWith({}, options);
    const tools = workspaceTools(workspace);
    expect(tools.map(({ name, risk }) => `${name}:${risk}`).join(' ')).toBe(
      `list_files:read read_file:read${more} search_files:read find_files:read`,
    );
    for (const tool of tools) {
      expect(tool).toMatchObject({ source: workspace.source, queue: workspace.source, privateOutput: true });
      expect(tool.untrustedOutput).toBe(tool.risk === 'read' || tool.name === 'edit_file');
      expect(tool.contained).toBe(tool.risk !== 'read');
    }
  });

  it('takes a prefix, and no promise', async () => {
    const { workspace } = await workspaceWith();
    for (const prefix of ['docs', 'docs_'])
      expect(workspaceTools(workspace, { prefix })[1].name).toBe('docs_read_file');
    expect(() => workspaceTools(Promise.resolve(workspace))).toThrow(TypeError);
  });

  it('changes files, and refuses as the workspace does', async () => {
    const { root, call } = await toolsWith({ 'old/a': '' });
    await call('create_directory', { path: 'd' });
    expect(await call('list_files', { path: 'd' })).toBe('[The folder is empty.]');
    await call('write_file', { path: 'a', content: 'text' });
    await call('move_file', { path: 'a', to: 'd/b' });
    await call('delete_file', { path: 'old', recursive: true });
    expect(snapshot(root)).toEqual({ 'd/': '', 'd/b': 'text' });
    expect(await codeOf(call('read_file', { path: '../secret.txt' }))).toBe('outside_root');
    expect(await codeOf(call('read_file', undefined))).toBe('invalid_path');
  });

  it('leaves any file unchanged that is read and written back', async () => {
    const { root, call, pages } = await toolsWith({});
    const text = fc.string({
      unit: fc.constantFrom('a', '\n', '\r\n', '\r', '😀', 'e\u0301', '\uFEFF', '\u200b', '<|end|>'),
    });
    const forms = [
      (it) => Buffer.from(it),
      (it) => Buffer.from(`\uFEFF${it}`),
      (it) => Buffer.from(`\uFEFF${it}`, 'utf16le'),
      (it) => Buffer.from(`\uFEFF${it}`, 'utf16le').swap16(),
    ];
    await fc.assert(
      fc.asyncProperty(text, fc.constantFrom(1, 1, 4001), fc.constantFrom(...forms), async (unit, times, save) => {
        const bytes = save(unit.repeat(times));
        fs.writeFileSync(`${root}/file`, bytes);
        await call('write_file', { path: 'file', content: (await pages('read_file', { path: 'file' })).join('') });
        expect(fs.readFileSync(`${root}/file`).equals(bytes)).toBe(true);
      }),
      { numRuns: 60 },
    );
  });

  it('does not let one page replace a whole file', async () => {
    const file = 'line\n'.repeat(5000);
    const { root, call } = await toolsWith({ file });
    const content = await call('read_file', { path: 'file' });
    expect(await codeOf(call('write_file', { path: 'file', content }))).toBe('partial_content');
    expect(snapshot(root)).toEqual({ file });
  });

  it('writes a file back in the encoding it was read in', async () => {
    const bytes = Buffer.of(0x80, 0xe9, 0x0d, 0x0a);
    const { root, call } = await toolsWith({ file: bytes });
    await call('write_file', {
      path: `${root}/./file`,
      content: await call('read_file', { path: 'file', encoding: 'cp1252' }),
    });
    expect(fs.readFileSync(`${root}/file`)).toEqual(bytes);
  });

  it.each([
    ['one line of 600 KB', '0123456789'.repeat(60_000)],
    ['one endless grapheme', `e${'\u0301'.repeat(50_000)}`],
    ['a byte over a page', 'x'.repeat(20_001)],
  ])('pages %s', async (_name, file) => {
    const all = await (await toolsWith({ file })).pages('read_file', { path: 'file' });
    expect(all.length).toBeGreaterThan(1);
    expect(all.join('') === file).toBe(true);
  });

  it('takes lines, and an offset inside a character or past the end', async () => {
    const { call } = await toolsWith({ file: 'a\n😀b\nc' });
    expect(await call('read_file', { path: 'file', startLine: 2, endLine: 2, offset: 1 })).toBe('😀b\n');
    expect(await call('read_file', { path: 'file', offset: 99 })).toBe('[That offset is past the end.]');
    expect(await call('read_file', { path: 'file', startLine: 9 })).toBe(
      '[Line 9 is past the end. The file has 3 lines.]',
    );
  });

  it('pages a list of long names', async () => {
    const names = Array.from({ length: 300 }, (_, i) => String(i).padEnd(i < 150 ? 250 : 5, 'x')).sort();
    const { pages } = await toolsWith(Object.fromEntries(names.map((name) => [name, ''])));
    expect((await pages('list_files', {})).join('\n').split('\n')).toEqual(names);
  });

  it.skipIf(onWindows)('quotes a name that could pass for something else', async () => {
    const { call } = await toolsWith({ '[...slug]/': '', '[9 more entries.]': '', 'a\nb': '', 'b@': '', c: '-> b@' });
    expect(await call('list_files', {})).toBe('[...slug]/\n"[9 more entries.]"\n"a\\nb"\n"b@"\nc@');
  });
});
