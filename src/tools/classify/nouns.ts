/** Nouns in the singular, by what they say of a tool whose name has no sure verb. */
export const NOUNS = {
  /** Things that can only be looked at. A name that ends in one reads. */
  fact: `
activity analysis analytic area availability available balance blame breakdown capability catalog changelog comparison
context cost coverage current date definition dependency description detail diagnostic difference digest direction
distance doc doctor documentation example faq forecast guidance guide guideline health help hierarchy hint history
identity inbox info information insight instruction latest log matrix me metadata metric news now outline overview
performance practice price profile progress quality quota quote ranking reader recent recommendation reference reflog
related report result schema score similar size snippet spec stat statistic status structure suggestion summary symbol
thinking time timeline top total transcript tree trend trending usage version weather`,

  /** Things that tools act on. They show that a word is no unknown verb. */
  thing: `
account alert app branch browser build calendar channel cluster collection comment commit console contact customer
data db event file git group incident index issue item job key label message model monitor my order org page project
release repo run server service session site system table tag task team thread ticket trash type user view workspace`,

  /** Things that run whatever they are given. */
  interpreter: `
applescript bash cli cmd code command computer cypher graphql interpreter javascript js kubectl powershell psql pwsh
python repl script sh shell sql ssh sudo terminal zsh`,
} as const;

/** What a noun says of a tool. */
export type NounRole = keyof typeof NOUNS;

/** Facts about a thing. Before these, a word such as `build` or `run` is that thing and no verb. */
export const FACT_ABOUT =
  /^(?:status|info|details|history|logs?|stats|summary|metrics|results|availability|definitions?|guide|instructions)$/;

/** First words that no order starts with: `current_user`. */
export const HEADING_START = /^(?:available|current|latest|recent)$/;

/** Words that no order holds, wherever they stand: `budget_vs_actuals`, `wallet_has_funds`. */
export const QUESTION_WORD = /^(?:is|has|what|how|vs)$/;

/** A description that names what comes back, and no deed: "All open orders", "Details of a user", "What changed". */
export const CAPTION = /^(?:all|the|your|top|full|current|latest|recent|what|how|which|\w+ (?:of|for(?! \w+ing))) /;

/** Names of tools that list what happened, where `action: "delete"` is a filter. */
export const EVENT_LISTING = /\b(?:event|log|audit|activit|history)/;

/** Words at the end of a name that say nothing. */
export const NAME_FILLER = /(?: (?:tool|v|\d+))+$/;

/** Languages and databases in which a query can change data. */
export const WRITABLE_QUERY =
  /\b(?:(?:my|ms|postgre)?sql|cypher|graphql|postgres|snowflake|clickhouse|big ?query|athena|redshift|mariadb|oracle|duckdb|influx|neo ?4)/;

/** A promise that a query can only read. */
export const READ_ONLY_CLAIM = /(?<!\b(?:not|non|unless|if|or|for) )\b(?:read ?only(?! mode)|select quer|only select)/;

/** A promise that the tool itself changes nothing, unlike "Creates a read-only link". */
export const HARMLESS_CLAIM =
  /^(?:this (?:tool )?is (?:an? )?)?read only(?:$| tool| operation| and)|\b(?:no|without) side effects/;

// Parameter names, in lower case with a space between words, by what they say of a tool.

/** Chooses among several operations. */
export const OPERATION_PARAMETER = /^(?:http |sub ?)?(?:action|operation|op|method|command)$/;

/** Holds something to run. */
export const PROGRAM_PARAMETER = /^(?:shell |cli )?(?:commands?|cmd|script)$/;

/** Holds a statement for a database. */
export const STATEMENT_PARAMETER = /^(?:sql|cypher|statement)(?: query| statement)?s?$/;

/** Holds an address to reach. */
export const ADDRESS_PARAMETER = /\b(?:ur[il]s?|href)$|^(?:link|website)$/;

/** Names a file to write, or switches on a change. */
export const EFFECT_PARAMETER =
  /^(?:out|output|save|download|export|response|destination) (?:file |dir )?(?:path|dir|directory|folder|file|filename|to)$|^(?:delete(?: all)?$|overwrite|mark (?:as )?read|create if|fix$|ignore conflicts)/;

/** Names a file or a folder, to read or to write. */
export const PATH_PARAMETER = /(?:path|dir|directory)$/;

/** May name a file to write, if its description says so. */
export const FILE_PARAMETER = /(?:path|dir|directory|folder|file|file ?name|destination|dest|output|out)$/;

/** An argument's description says that something is saved there. */
export const SAVING_NOTE = /\b(?:to|will be) (?:save|writ)/;

/** The same, in the looser words that are enough to treat one call as a change. */
export const LOOSE_SAVING_NOTE =
  /\b(?:saves?|writes?|stores?|exports?|dumps?|downloads?)\b(?: \w+){0,8} (?:to|in|into|as|at)\b|\b(?:is|are|be) (?:saved|written|stored|exported)\b|\b(?:output|destination) (?:file|path|dir|folder)|\bto (?:store|export)\b/;

/** Carries something to keep, send or carry out, or guards a change. */
export const PAYLOAD_PARAMETER =
  /^(?:actions|operations|content|body|data|payload|values?|message|comment|title|description|subject|recipients?|dry run|amount|password|confirm|force|enabled|rating|decision|new .*)$/;

/** Narrows or pages a result. */
export const LOOKUP_PARAMETER =
  /^(?:q|query|question|thought|keywords?|search|filters?|limit|offset|cursor|page(?: size| token)?|max results|top|since|latitude|coordinates|units|zoom|per page|(?:sort|order) by|include .*)$/;
