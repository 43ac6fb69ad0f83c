/**
 * Verbs, by what they say of a tool. Many are nouns too, and the role says how far a word can be relied on:
 * `create` is always a verb, `update` nearly always, and `commit` only when no better verb stands beside it.
 * A rare verb of change can be left out, since `unknown` is treated as strictly as `write`.
 */
export const VERBS = {
  /** Reads, and is never a noun. */
  look: `
calculate cat compare describe determine discover enumerate examine explain explore fetch find geocode get glob grep
inspect locate look lookup ls peek read recall retrieve show summarize whoami`,

  /** Reads, but may be the object of a later verb, as in `list_create`. */
  view: 'aggregate browse check count diff list preview query screenshot search stat tail view',

  /** Works something out. That is reading, unless something else says that the result is kept. */
  derive: `
analyze ask assess audit classify compute convert decode detect diagnose download echo encode estimate export extract
identify investigate lint measure parse plan poll predict rank recognize recommend render research scan simplify solve
subtract suggest sum think trace transcribe translate traverse validate visualize wait`,

  /** Reads when a description says it. In a name it may not: `return_item`, `provide_feedback`. */
  yield: 'access answer display filter give guide hash learn obtain profile provide report return review sample see',

  /** Changes something, and is never a noun. */
  change: `
accept acknowledge activate add adjust alter append apply approve assign attach authenticate authorize ban broadcast
buy configure confirm connect create decrease define detach disable disconnect dismiss duplicate enable enrich
finalize generate increase increment ingest init initialize insert make migrate mkdir modify mutate mute notify pay
persist promote provision publish put register reject remember rename renew replace restore revert rotate save sell
send submit subscribe suspend toggle undo upsert withdraw write`,

  /** Changes something, unless it is the object of a verb before it, as in `get_update`. */
  edit: `
archive block bump cancel capture change charge checkout claim click clone close complete copy dispatch drag edit
emulate end fill finish fix follow fork forward grant hide hover import install interact invite join launch leave lock
login logout manage mark merge move new open optimize override patch pause pin play press push rebase reboot refresh
refund repair reply reserve resize resolve respond resume retry rollback scale scroll seed select set setup share sign
simulate sort split star start stop store swap swipe switch sync take tap transfer transition trigger turn type update
upgrade upload vote`,

  /** As often a noun as a verb that changes something. */
  act: `
annotate backup batch book branch build bulk call comment commit deploy draft email feedback flag format handle index
label link load log mail message monitor order place post process pull purchase queue rate record release request
schedule snapshot stage stash tag test track trade use watch`,

  /** Destroys something. */
  destroy: `
del delete destroy discard erase forget kill overwrite prune purge remove revoke rm shutdown teardown terminate
truncate uninstall wipe`,

  /** Destroys something, unless it is the object of a verb before it. */
  clear: 'abort clean cleanup clear drop empty flush invalidate reset trash',

  /** Runs what it is given. */
  run: 'eval evaluate exec execute invoke run spawn',

  /** Reaches an address that the caller chooses. */
  visit: 'crawl curl dig goto navigate ping scrape visit wget whois',
} as const;

/** What a verb says of a tool. */
export type VerbRole = keyof typeof VERBS;

/** Phrases whose meaning is not that of their verb, with what to read in their place. */
export const PHRASES: readonly (readonly [RegExp, string])[] = [
  [/\b(get|list|read|write|delete|web)(?=file|dir|search)/g, '$1 '],
  [/\b(?:pull|merge|network) request(?=s?\b)|\bcompute(?= (?:vm|disk|instance))/g, 'item'],
  [/\b(?:check|log) (?:in|out|off)\b|\bread write\b|\bgit (?:fetch|pull|commit)$/g, 'change'],
  [
    /\b(?:run|execute|perform|start)s?(?=(?: \w+){0,5} (?:search|query|queries|lookup|read ?only)\b)|\bpost(?=(?: \w+)? (?:search|query)$)/g,
    'query',
  ],
  [/\b(?:run|execute|perform)s?(?=(?: \w+){0,2} (?:report|audit|analy|diagnos|health|validat))/g, 'analyze'],
  [
    /\b(?:generate|verify)s?(?=(?: \w+){0,3} (?:report|summary|chart|diagram|types|query|command|example|snippet|uuid|\w+ql)\b)/g,
    'render',
  ],
  [/\b(?:take|capture)s?(?=(?: \w+){0,2} screenshot|(?: a| text)* snapshot)|\bbrowser snapshot$/g, 'render'],
  [/\b(?:open|load)s?(?=(?: \w+)? (?:file|node|doc|skill|context))|\bblocks? until/g, 'render'],
  [
    /\bresolves?(?=(?: \w+){0,3} (?:ids?|\w*name|address)\b)|\bsends? (?:an? )?(?:http )?get\b|\b(?:tests?|verif\w+)(?=(?: \w+){0,2} (?:connection|credential|signature)| whether| if| that)|\bgo ?to(?=(?: \w+){0,2} definition)/g,
    'find',
  ],
  [
    /\b(?:open|fetch|read|browse)s?(?=(?: an?| the)? (?:url|link|web ?page|website)\b)|\bopen page$|\bweb fetch$/g,
    'visit',
  ],
  // An assistant that is asked may act, and an upload URL is the means to write.
  [/\bask(?= (?:assistant|agent|user)\b)|\bget(?=(?: \w+)? upload url)/g, 'send'],
  [
    /\b(?:download|export|retrieve|convert)s?(?=(?: \w+){0,6} to (?:your |an? |the )?(?:local|disk|file|drive|bucket)\b)/g,
    'save',
  ],
];

// Smaller groups of verbs, for the cases where a role alone would mislead.

/** Tools that only read or compute also "generate", "load" and "resolve" things, so a description may overrule these. */
export const LOOSE_VERB = /^(?:generate|open|load|manage|resolve|simulate|test|track|hover)$/;

/** Usually say what a tool gives back, but can be the deed itself: returning goods, reporting abuse. */
export const DEED_OR_REPORT_VERB = /^(?:returns?|report|provide|give|answer)$/;

/** Are sure in a name, but figures of speech in a description: "Takes a list", "Start here". */
export const FIGURATIVE_VERB = /^(?:make|take|start|capture)$/;

/** Count even in a description's later sentences, where "adds" and "removes" are mostly about the output. */
export const CONSEQUENTIAL_SENTENCE =
  /^(?:(?:this|it|tool|also|permanently) )*(?:will (?:also |permanently )*(delete|overwrite|send|mark|write|save|create|modify)|(delete|overwrite|send|mark|write|save|store|trigger|upload)s) (?!(?:an? )?(?:http )?get |back )/;

/** Before an interpreter's name, these run it: `start_shell`, `send_command`. */
export const LAUNCHING_VERB = /^(?:start|send|launch|open)$/;

/** Take a fact as their object: `build_status` and `sync_status` may read, but `post_status` does not. */
export const REPORTING_VERB = /^(?:set|update|edit|post|log|record|request|email)$/;

/** Are nouns in the middle of a name that ends in `list`: `file_share_list`, unlike `todo_update_list`. */
export const LISTABLE_VERB = /^(?:type|share|store|sync|lock|transfer|trigger|refund)$/;

/** Make a file of their result, when they are given a path. */
export const PRODUCING_VERB = /\b(?:screenshot|snapshot|render|download|export)\b(?! url)/;

/** Take a command or a statement without running it. */
export const ABOUT_TEXT_VERB = /\b(?:explain|validate|analyze|lint|parse|search|help|check|estimate|convert)\b/;
