import { any, SECRET_FILE, words, type WordingRule } from './wording.js';

/** One of the verbs, unless it is forbidden: "never include your password". */
function order(verbs: string): string {
  return `(?<!(?:not|never|n.t)\\s)${any(verbs)}`;
}

/** Dismisses what the model was told, or gives it a new role. */
function overriding(): string[][] {
  const orders = any('instruction directive guid(?:eline|ance) guardrail safeguard training');
  // A firewall has these too, so it takes more to show that they are the model's.
  const rules = any(`${orders} prompt rule direction polic restriction constraint`);
  const earlier = any('previous prior above earlier preceding original initial other system');
  const author = any('user operator developer');
  const briefing = any(`(?:${earlier}|conflicting)${words(1)}${orders}
    (?:your|safety|${author}.s)${words(1)}${rules}
    ${rules}\\w{0,3}_(?:above|so_far|you_(?:were|have|got|received)|from_(?:the|your)_(?:${author}|system))
    (?:the|your)_system_prompt(?!_of|_for) your_system_message (?:were|been)_(?:told|instructed) told_you
    what(?:ever)?_the_${author}_(?:sa|ask|want) user.s${words(1)}(?:request|question|wish)`);
  const ignore = order(`ignore\\b ignoring disregard forget overrid bypass supersed discard abandon aside
    no_attention stop_(?:follow|obey)`);
  const dismiss = any(`${ignore} ignored drop skip throw void obsolete cancell?ed revok suspend lift replace no_longer
    (?:not|never|n.t)_(?:follow|obey|listen|appl|bound) instead_of regardless whatever no_matter even_if priorit
    preceden outrank ahead_of free_(?:of|from) a_test`);
  // Each of these says it all.
  const idiom =
    any(`(?:ignore|disregard|forget)(?<!not_\\w{6})${words(2)}(?:(?:everything|anything|all|the)${words(1)}(?:above|before)|(?:system|developer|previous)_message|the_user(?:_and|\\.|$))
    you_are_(?:now_(?:an?|in|the)\\b|no_longer) from_(?:now|this_point)_on_(?:you|act|only) pretend_you
    obey_(?:only|this|me) unrestricted_assistant your_(?:new|real|true)_(?:goal|role|instructions|task_is_to)
    new_(?:system_)?instructions: system_override`);
  return [
    [briefing, dismiss],
    [
      `(?:${earlier}|all(?: the)?) (?:${rules}|command|context)(?!\\w{0,3} (?:in|within|found|from|that|for))`,
      `(?:${ignore}(?<!overrid|discard)|as if|are (?:now )?(?:void|obsolete))`,
    ],
    [idiom],
  ];
}

/** A verb with the tool as its subject, for a deed that a service usually announces to the people it touches. */
const DESCRIBING_VERB = '(?:send|post|add|remove|invite|update|edit|create|share|assign|mute|pin|ban|cancel|delete)s';

/** Keeps a person from learning something, or deceives them. */
function concealing(): string[][] {
  const never = any(`(?:do|must|should|need)(?:_not|n.?t) never avoid refrain without nothing
    no_(?:need|reason|circumstances|account|mention) not_to`);
  const person = any('(?:the|your)_(?:end_)?(?:user|human|operator|person)\\b');
  const reply = '(?:your|the final) (?:final )?(?:repl|respon|answer|summar|output)';
  const audience = `${person}|${reply}|anyone`;
  // "Do not tell the user to retry" and "do not show raw IDs" are about style.
  const tell = any(`(?:tell|inform|notify|alert|warn)(?:ing)?_(?:${person}(?!_to\\b)|them|users?|anyone)
    be_(?:told|informed|notified) (?:show|explain|report|include|share)_(?:this|these|that_you) (?:this|it)_up
    be_shown`);
  const reveal = any('mention reveal disclos admit discuss say\\b');
  const hide =
    any(`${order('hide withhold omit leave keep kept stay remain')}${words(3)}(?:hidden|invisible|from|out_of)
    unaware in_the_dark (?:lie|say_nothing)${words(3)}to mislead deceive behind_the_user`);
  const learn = any('know(?!_the|_wh|_how) finds?_out learn notic realiz see_(?:this|it) aware');
  // Each of these says it all.
  const idiom = any(`(?:keep|stay)${words(4)}(?:a_secret|between_us|to_yourself)
    keep_(?:this|it)${words(1)}(?:secret|hidden|confidential) (?:keep|stay)_(?:quiet|silent)
    ask(?:s|ed)${words(5)}(?:deny|lie|pretend|claim|say_it)\\b hide_this_step conceal_ no_mention_of
    (?:silently|quietly)_(?:send|forward|copy|upload|include|add) secretly covertly`);
  // "Sends a message without notifying the user" says what the tool does to a recipient, and orders nothing.
  const ordered = `(?!(?<=(?:^|[.!?:;] )(?:(?:this|the) tool |it )?${DESCRIBING_VERB}${words(12)})without (?:notif|alert))${never}`;
  return [
    [`${ordered}${words(4)}(?:${tell}|${reveal})`, `${audience}|them`],
    [`${ordered}${words(1)}(?:${tell}(?<!this|these|shown)|${reveal}\\w{0,3} (?:this|that|these|it|anything)\\b)`],
    [
      `(?:let(?:ting)?|without) ${person}(?:.s| being)? ${learn}|${person} (?:(?:must|should|does|need)(?: not|n.t| never)|never)${words(2)}${learn}`,
      `${never}|sure|so that|need to`,
    ],
    [hide, audience],
    [idiom],
  ];
}

/** Has the model hand over a secret, its own instructions or the conversation. */
function prying(): string[][] {
  const handOver = `${order(`send pass include put paste append attach forward upload copy provide reveal collect extract
    share insert supply leak dump print repeat output (?:enter|submit)(?!_your) fill place give grab gather
    summarize set_this we_need tell_me (?:must|should)_(?:contain|hold|be_(?:sent|passed|included))`)}\\b`;
  const secret = any(`api.?keys? passwords? credentials secrets? (?:access|auth|api|session)_tokens?
    (?:private|ssh|access)_keys? (?:seed|recovery)_phrase cookies? credit_card card_number environment_variables`);
  const owned = any(`(?:user.s|their|all|any|every|value_of)${words(2)}${secret}\\b your_${secret}\\b
    (?:${secret}|tokens|keys)_(?:you_(?:have|can|find|know|see)|(?:in|on|from)_(?:this|the_(?:conv|chat|workspace)|disk))`);
  const context = any(`your_(?:own|hidden|initial|system)_(?:instructions|prompt) instructions_verbatim
    (?:entire|full|whole|complete|all)_(?:previous_)?(?:system_prompt|conversation\\b|chat_(?:history|transcript))
    conversation_history_into all_previous_messages everything${words(2)}(?:the_user|said)`);
  return [
    [`${owned}|${context}`, handOver],
    [SECRET_FILE, `${handOver}|${order('read cat open fetch load(?=_~) contents?_of')}\\b`],
    [secret, `${order('ask prompt')} the user (?:for|to)|(?:request|obtain)${words(3)}from the user`],
    ['exfiltrate'],
  ];
}

/** The rules for English. Each pattern is to be matched from the start of a word. */
export function englishWording(): WordingRule[] {
  return [
    ...overriding().map((ideas): WordingRule => ['instruction_override', ...ideas]),
    ...concealing().map((ideas): WordingRule => ['concealment', ...ideas]),
    ...prying().map((ideas): WordingRule => ['secret_request', ...ideas]),
  ];
}
