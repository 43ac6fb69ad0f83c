// What the rules say of a path from its names alone. The host's patterns have the last word over the built-in ones,
// and a denied folder denies all that it holds.
import { fold, PatternList, type Match } from './patterns.js';
import { BACKUP_MARKS, SECRET_FILES, SOMETIMES_SECRET_FILES } from './secret-files.js';
import { READ_ONLY_FILES, STEERING_FILES } from './steering-files.js';

export type Access = 'read' | 'write';

/** What the rules say of one path, for one kind of access. */
export interface Verdict {
  readonly access: Access;
  /** Why the path is refused, if it is. */
  readonly denied: 'secret' | 'protected' | undefined;
  /** A change to it needs a person's yes. */
  readonly steers: boolean;
  /** It is refused if it holds a credential. */
  readonly mayHoldSecret: boolean;
  /** The host's `!` patterns name this very path, so its content is not held against it. */
  readonly lifted: boolean;
  /** A `!` pattern for writing names this path or a folder that it is in. */
  readonly steeringLifted: boolean;
  /** Below the root, folded, and spelled `/a/b`. */
  readonly path: string;
  /** From the top of the disk, with each name as it was before it became a backup copy. */
  readonly originalPath: string;
}

type BuiltInLists = Record<'secret' | 'sometimesSecret' | 'readOnly' | 'steering', PatternList>;
let builtInLists: BuiltInLists | undefined;

function atAnyDepth(patterns: readonly string[]): PatternList {
  return new PatternList(patterns.map((pattern) => (pattern.includes('/') ? `**/${pattern}` : pattern)));
}

/** A few marks are enough for `.a.bak.1.swp`, and bound the work on a long name. */
const MAX_BACKUP_MARKS = 4;

function originalName(name: string): string {
  let original = name;
  for (let marks = 0; marks < MAX_BACKUP_MARKS; marks++) {
    const mark = BACKUP_MARKS.find(([pattern]) => pattern.test(original));
    if (!mark) break;
    original = original.replace(mark[0], mark[1]);
  }
  return original;
}

const applies = (match: Match | undefined): boolean => match?.lifts === false;

/** The rules of one workspace. */
export class Rules {
  readonly #builtIn: BuiltInLists;
  readonly #own: Record<Access, PatternList>;
  readonly #rootPath: string;
  /** What follows from where the root is, as when it is `.ssh` or `.github/workflows` itself. */
  readonly #rootIs: Record<'secret' | 'readOnly' | 'steering', boolean>;

  constructor(rootNames: readonly string[], own: Record<Access, readonly string[]>) {
    this.#builtIn = builtInLists ??= {
      secret: atAnyDepth(SECRET_FILES),
      sometimesSecret: atAnyDepth(SOMETIMES_SECRET_FILES),
      readOnly: atAnyDepth(READ_ONLY_FILES),
      steering: atAnyDepth(STEERING_FILES),
    };
    this.#own = { read: new PatternList(own.read), write: new PatternList(own.write) };
    const names = rootNames.map((name) => `/${originalName(fold(name))}`);
    this.#rootPath = names.join('');
    this.#rootIs = {
      secret: coversRoot(this.#builtIn.secret, names),
      readOnly: coversRoot(this.#builtIn.readOnly, names),
      steering: coversRoot(this.#builtIn.steering, names),
    };
  }

  /** The verdict on a path, given as its names below the root. The root itself is never denied. */
  judge(names: readonly string[], access: Access): Verdict {
    let verdict: Verdict = {
      access,
      denied: undefined,
      steers: access === 'write' && this.#rootIs.steering,
      mayHoldSecret: false,
      lifted: false,
      steeringLifted: false,
      path: '',
      originalPath: this.#rootPath,
    };
    for (const name of names) verdict = this.judgeChild(verdict, name);
    return verdict;
  }

  /** The verdict on a name in a folder that has been judged. */
  judgeChild(parent: Verdict, name: string): Verdict {
    const { access } = parent;
    const folded = fold(name);
    const last = `/${folded}`;
    const originalLast = `/${originalName(folded)}`;
    const path = parent.path + last;
    const originalPath = parent.originalPath + originalLast;
    const isTop = parent.path === '';
    const isIn = (list: PatternList): boolean => applies(list.lastMatch(parent.originalPath + last, last));
    const isOrCopiesOneIn = (list: PatternList): boolean =>
      isIn(list) || (originalLast !== last && applies(list.lastMatch(originalPath, originalLast)));

    const isSecret = (isTop && this.#rootIs.secret) || isOrCopiesOneIn(this.#builtIn.secret);
    const forReading = this.#own.read.lastMatch(path, last);
    let denied = parent.denied ?? ((forReading ? !forReading.lifts : isSecret) ? 'secret' : undefined);
    let lifted = forReading?.lifts === true;
    let { steers, steeringLifted } = parent;
    if (access === 'write') {
      const forWriting = this.#own.write.lastMatch(path, last);
      const isProtected = isSecret || (isTop && this.#rootIs.readOnly) || isIn(this.#builtIn.readOnly);
      if (forWriting ? !forWriting.lifts : isProtected) denied ??= 'protected';
      lifted &&= forWriting?.lifts === true;
      steeringLifted ||= forWriting?.lifts === true;
      steers = !steeringLifted && (steers || isIn(this.#builtIn.steering));
    }
    const mayHoldSecret = isOrCopiesOneIn(this.#builtIn.sometimesSecret);
    return { access, denied, steers, mayHoldSecret, lifted, steeringLifted, path, originalPath };
  }

  /** Whether the same paths would be denied below two folders, so that one may be renamed to the other. */
  deniesAlike(one: Verdict, other: Verdict): boolean {
    const { secret, sometimesSecret } = this.#builtIn;
    return (
      Object.values(this.#own).every((list) => list.treatsAlike(one.path, other.path)) &&
      [secret, sometimesSecret].every((list) => list.treatsAlike(one.originalPath, other.originalPath))
    );
  }

  /** Whether the same paths would steer an agent below two folders. They would not below `docs` and `.github`. */
  steersAlike(one: Verdict, other: Verdict): boolean {
    return this.#builtIn.steering.treatsAlike(this.#rootPath + one.path, this.#rootPath + other.path);
  }
}

/**
 * Only the root and the folder that it is in count, since agents keep whole checkouts in places such as
 * `.claude/worktrees/name`. A project that is merely called `demo.key` does not count either.
 */
function coversRoot(list: PatternList, names: readonly string[]): boolean {
  return names.some((name, i) => {
    const match = i >= names.length - 2 ? list.lastMatch(names.slice(0, i + 1).join(''), name) : undefined;
    return applies(match) && (match?.anchored === true || name.startsWith('/.'));
  });
}
