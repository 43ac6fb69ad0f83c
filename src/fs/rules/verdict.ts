// What the rules say of a path from its names alone. The host's patterns have the last word over the built-in ones,
// and a denied folder denies all that it holds.
import { setLatest } from '../../core/maps.js';
import { fold, PatternList, type Match } from './patterns.js';
import { BACKUP_MARKS, SECRET_FILES, SOMETIMES_SECRET_FILES, TOOL_SETTINGS_FILES } from './secret-files.js';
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
  /** It is refused if it holds a credential that looks generated. */
  readonly isToolSettings: boolean;
  /** The host's `!` patterns name this very path, so its content is not held against it. */
  readonly lifted: boolean;
  /** A `!` pattern for writing names this path or a folder that it is in. */
  readonly steeringLifted: boolean;
  /** Below the root, folded, and spelled `/a/b`. */
  readonly path: string;
  /** From the top of the disk, with each name as it was before it became a backup copy. */
  readonly originalPath: string;
}

type BuiltInLists = Record<'secret' | 'sometimesSecret' | 'toolSettings' | 'readOnly' | 'steering', PatternList>;
let builtInLists: BuiltInLists | undefined;

function atAnyDepth(patterns: readonly string[]): PatternList {
  return new PatternList(
    patterns.map((pattern) => (pattern.includes('/') ? pattern.replace(/^!?/, '$&**/') : pattern)),
  );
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

const MAX_RECENT_VERDICTS = 256;

const applies = (match: Match | undefined): boolean => match?.lifts === false;

/** What a file or folder is because a link with a protected name leads to it. */
type LinkedAs = Record<'secret' | 'mayHoldSecret' | 'steers', boolean>;

/** The rules of one workspace. */
export class Rules {
  readonly #builtIn: BuiltInLists;
  readonly #own: Record<Access, PatternList>;
  readonly #rootPath: string;
  /** What follows from where the root is, as when it is `.ssh` or `.github/workflows` itself. */
  readonly #rootIs: Record<'secret' | 'readOnly' | 'steering', boolean>;
  readonly #linkTargets = new Map<string, LinkedAs>();
  /** OPTIMIZATION: one call of a tool asks about its path several times, and an agent keeps to a few files. */
  readonly #recent: Record<Access, Map<string, Verdict>> = { read: new Map(), write: new Map() };

  constructor(rootNames: readonly string[], own: Record<Access, readonly string[]>) {
    this.#builtIn = builtInLists ??= {
      secret: atAnyDepth(SECRET_FILES),
      sometimesSecret: atAnyDepth(SOMETIMES_SECRET_FILES),
      toolSettings: atAnyDepth(TOOL_SETTINGS_FILES),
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
    const key = names.join('/');
    const recent = this.#recent[access].get(key);
    if (recent) return recent;
    let verdict: Verdict = {
      access,
      denied: undefined,
      steers: access === 'write' && this.#rootIs.steering,
      mayHoldSecret: false,
      isToolSettings: false,
      lifted: false,
      steeringLifted: false,
      path: '',
      originalPath: this.#rootPath,
    };
    for (const name of names) verdict = this.judgeChild(verdict, name);
    setLatest(this.#recent[access], key, verdict, MAX_RECENT_VERDICTS);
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

    const linkedAs = this.#linkTargets.size > 0 ? this.#linkTargets.get(path) : undefined;

    const isSecret = (isTop && this.#rootIs.secret) || linkedAs?.secret || isOrCopiesOneIn(this.#builtIn.secret);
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
      steers = !steeringLifted && (steers || linkedAs?.steers === true || isIn(this.#builtIn.steering));
    }
    const mayHoldSecret = linkedAs?.mayHoldSecret || isOrCopiesOneIn(this.#builtIn.sometimesSecret);
    const isToolSettings = isOrCopiesOneIn(this.#builtIn.toolSettings);
    return { access, denied, steers, mayHoldSecret, isToolSettings, lifted, steeringLifted, path, originalPath };
  }

  /** Gives the target of a link such as `.env` or `.git/hooks/pre-commit` the built-in rules of the link's own name. */
  protectLinkTarget(link: readonly string[], target: readonly string[]): void {
    const { denied, mayHoldSecret, lifted, steers, steeringLifted } = this.judge(link, 'write');
    const rootNames = this.#rootPath.split('/').slice(1);
    const builtIn = new Rules(rootNames, { read: [], write: [] }).judge(link, 'write').denied;
    const { path } = this.judge(target, 'read');
    const known = this.#linkTargets.get(path);
    this.#linkTargets.set(path, {
      secret: known?.secret || (builtIn === 'secret' && denied === 'secret'),
      mayHoldSecret: known?.mayHoldSecret || (mayHoldSecret && !lifted),
      steers: known?.steers || steers || (builtIn === 'protected' && !steeringLifted),
    });
    for (const verdicts of Object.values(this.#recent)) verdicts.clear();
  }

  /** Whether the same paths would be denied below two folders, so that one may be renamed to the other. */
  deniesAlike(one: Verdict, other: Verdict): boolean {
    return (
      Object.values(this.#own).every((list) => list.treatsAlike(one.path, other.path)) &&
      this.#builtIn.secret.treatsAlike(one.originalPath, other.originalPath) &&
      !this.#holdsLinkTarget('secret', one, other)
    );
  }

  /** Whether the same files would be searched for credentials below two folders. */
  inspectsAlike(one: Verdict, other: Verdict): boolean {
    const { sometimesSecret, toolSettings } = this.#builtIn;
    return (
      [sometimesSecret, toolSettings].every((list) => list.treatsAlike(one.originalPath, other.originalPath)) &&
      !this.#holdsLinkTarget('mayHoldSecret', one)
    );
  }

  /**
   * Whether the same paths would steer an agent below two folders. They would not below `docs` and `.github`. With no
   * `other`, the folder is compared with an ordinary one.
   */
  steersAlike(one: Verdict, other?: Verdict): boolean {
    return (
      this.#builtIn.steering.treatsAlike(this.#rootPath + one.path, other ? this.#rootPath + other.path : '') &&
      !this.#holdsLinkTarget('steers', one, other ?? one)
    );
  }

  #holdsLinkTarget(kind: keyof LinkedAs, ...folders: Verdict[]): boolean {
    return [...this.#linkTargets].some(
      ([path, linkedAs]) => linkedAs[kind] && folders.some((folder) => path.startsWith(`${folder.path}/`)),
    );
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
