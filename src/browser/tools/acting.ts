// The tools that change something on a site.
import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { checkCount } from '../../core/options.js';
import type { Workspace } from '../../fs/index.js';
import type { Tool } from '../../tools/index.js';
import { REDACTED } from '../approval/secrets.js';
import { failure } from '../failures.js';
import type { BrowserSession } from '../session/browser-session.js';
import type { BrowserKey } from '../session/keys.js';
import { CLICK, DIALOG, PRESS, TYPE, UPLOAD } from './definitions.js';
import { reportAction } from './outputs.js';
import type { ToolMaker } from './planned-tool.js';
import { planAccept, planClick, planPress, planType, planUpload, type TypedField } from './plans.js';

interface TypeArgs extends Partial<TypedField> {
  fields?: TypedField[];
  submit?: boolean;
}

interface PressArgs {
  key: BrowserKey;
  ref?: number;
}

/** The session also takes selectors, which could reach controls that no person sees. A model gives only numbers. */
const checkRef = (ref: number): number => checkCount('ref', ref);

function fieldsOf({ ref, text, fields }: TypeArgs): TypedField[] {
  const isSingle = Boolean(ref) && typeof text === 'string';
  if (isSingle === Boolean(fields?.length)) throw failure('refOrFields');
  return (isSingle ? [{ ref: ref!, text: text! }] : fields!).map((field) => ({ ...field, ref: checkRef(field.ref) }));
}

function refsOf({ key, ref }: PressArgs): number[] {
  if (!ref && key !== 'Escape') throw failure('keyNeedsRef');
  return ref ? [checkRef(ref)] : [];
}

/** A step would dismiss the dialog, which the model may not have seen yet. */
function checkNoDialog(session: BrowserSession): void {
  if (session.dialog) throw failure('dialogOpen');
}

export function actingTools(session: BrowserSession, make: ToolMaker): Tool<unknown, string>[] {
  return [
    make<{ ref: number }>(CLICK, {
      risk: 'write',
      plan: async ({ ref }, signal) => planClick(await session.describe([ref], { signal })),
      async run({ ref }, options, maxChars) {
        checkNoDialog(session);
        return reportAction('Clicked.', await session.click(checkRef(ref), options), maxChars);
      },
    }),
    make<TypeArgs>(TYPE, {
      risk: 'write',
      secretArguments: true,
      async plan(args, signal) {
        const fields = fieldsOf(args);
        const page = await session.describe(
          fields.map(({ ref }) => ref),
          { signal },
        );
        const { redactedFields, ...plan } = planType(page, fields, args.submit === true, (text) =>
          session.redact(text),
        );
        if (redactedFields.every(({ text }, i) => text === fields[i]!.text)) return plan;
        const redacted = args.fields?.length ? { fields: redactedFields } : redactedFields[0];
        return { ...plan, redactedArgs: { ...redacted, submit: args.submit === true } };
      },
      async run(args, options, maxChars) {
        checkNoDialog(session);
        const fields = fieldsOf(args).map(({ ref, text }) => ({ control: ref, text }));
        return reportAction(
          'Typed.',
          await session.fill(fields, { ...options, submit: args.submit === true }),
          maxChars,
        );
      },
    }),
    make<PressArgs>(PRESS, {
      risk: 'write',
      plan: async (args, signal) => planPress(await session.describe(refsOf(args), { signal }), args.key),
      async run(args, options, maxChars) {
        checkNoDialog(session);
        return reportAction('Pressed.', await session.press(args.key, refsOf(args)[0], options), maxChars);
      },
    }),
    make<{ accept: boolean; text?: string }>(DIALOG, {
      risk: 'write',
      secretArguments: true,
      plan({ accept, text }) {
        if (!session.dialog) throw failure('noDialog');
        // A prompt has no markup that would tell a password from other text.
        const redaction = text ? { redactedArgs: { accept, text: REDACTED } } : {};
        if (accept) return { ...planAccept(session.dialog, text || undefined), ...redaction };
        return { risk: 'read', local: true, preview: "Press Cancel in the page's dialog.", ...redaction };
      },
      async run({ accept, text }, options, maxChars) {
        const result = await session.answerDialog(accept, { ...options, text: text ?? undefined });
        return reportAction(accept ? 'Pressed OK.' : 'Pressed Cancel.', result, maxChars);
      },
    }),
  ];
}

/** A file that cannot be read is refused only after the question, so that no page learns unasked which files exist. */
function versionOf(workspace: Workspace, path: string, signal: AbortSignal | undefined): Promise<string> {
  return workspace.readBytes(path, { signal }).then(digestOf, () => 'unreadable');
}

function digestOf(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('base64url');
}

export function uploadTool(session: BrowserSession, make: ToolMaker, workspace: Workspace): Tool<unknown, string> {
  return make<{ ref: number; path: string }>(UPLOAD, {
    risk: 'write',
    plan: async ({ ref, path }, signal) =>
      planUpload(await session.describe([ref], { signal }), path, await versionOf(workspace, path, signal)),
    async run({ ref, path }, options, maxChars) {
      checkNoDialog(session);
      const file = { name: basename(path), bytes: await workspace.readBytes(path, { signal: options.signal }) };
      const [fingerprint, version] = options.fingerprint?.split(' ') ?? [];
      if (version !== undefined && version !== digestOf(file.bytes)) throw failure('fileChanged');
      const result = await session.upload(checkRef(ref), file, { ...options, fingerprint });
      return reportAction('The page has the file.', result, maxChars);
    },
  });
}
