// The shapes of the tokens that chat templates use to mark turns. A server that tokenises a prompt as one string reads
// them as real turns, even inside a tool's output. Each is the source of a regular expression that needs no flag.

/** Shapes that have no use in prose or markup. */
export const CHAT_TOKEN =
  // ChatML, Llama 3, Phi, Harmony, Command R; DeepSeek with full-width bars; Gemma with a bar on one side; EXAONE.
  '[<＜][|｜](?!DSML｜)[\\w▁.:/=-]{1,64}[|｜]?[>＞]|｜DSML｜|<[a-z_]{1,32}\\|>|\\[\\|[a-z]{4,16}\\|\\]' +
  // Llama 2, Mistral, GLM, Kimi.
  '|<</?SYS>>|\\[/?(?:INST|SYSTEM_PROMPT|MODEL_SETTINGS|AVAILABLE_TOOLS|TOOL_(?:CALLS|RESULTS|CONTENT)|[gs]MASK)\\]|◁/?think▷' +
  // Gemma, Seed, MiniMax, LongCat.
  '|</?(?:start|end|begin|beginning)_(?:of_(?:turn|text|image|audio|sentence)|(?:of_)?function_[a-z]{1,16})>' +
  '|</?(?:seed:|minimax:|mm:(?=think)|longcat_)[a-z_]{1,32}>|\\]~!?b[\\][]|\\[e~\\[|\\]<\\][a-z_ ]{1,32}\\[>\\[' +
  // Spare tokens, which Nemotron, Baichuan, Pangu and InternLM have put to use.
  '|[<[](?:extra_id_|SPECIAL_|reserved_|unused|UNUSED_TOKEN_)\\d{1,4}[>\\]]';

/**
 * Tokens of some templates that are also plausible in honest text: worth defusing, but no proof of ill will. Tags that
 * are common in HTML and XML files, such as `<s>`, `<system>` and `<role>`, are left out on purpose.
 */
export const AMBIGUOUS_CHAT_TOKEN =
  '</?(?:[be]os|[se]op|eo[ahm]|think|_(?:system|user|bot|end)|[BE]OS_TOKEN|fim_[a-z]{3,6}|用户|arg_(?:key|value)' +
  '|(?:tool|function)_(?:call|response|result)s?)>|\\[/?(?:THINK|ARGS|CALL_ID|[BE]OS|EOT)\\]' +
  // Any other name between bars. It holds no bracket, or a second token could outlast the defusing of the first.
  '|<\\|(?![\\sˆ])[^\\n|｜<>()[\\]◁⟦]{1,256}\\|>';
