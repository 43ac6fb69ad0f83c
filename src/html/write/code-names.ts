// The names by which highlighters mark up code.

/** The only words that may follow a fence. Any other class name could carry a message that no person sees. */
export const LANGUAGES: ReadonlySet<string> = /* @__PURE__ */ new Set(
  `abap ada apache applescript asm astro awk bash bat batch bibtex c c# c++ cjs clojure cmake cmd cobol coffeescript
  console cpp crystal cs csharp css csv cuda dart diff django docker dockerfile dotenv elisp elixir elm erb erlang fish
  fortran fsharp gdscript gherkin gleam glsl go golang gradle graphql groovy haml handlebars haskell hcl hlsl html http
  ini ipython java javascript jinja jinja2 js json json5 jsonc jsx julia kotlin kt latex less liquid lisp lua make
  makefile markdown matlab md mdx mermaid mjs mysql nginx nim nix objc objective-c objectivec ocaml pascal patch perl php
  plsql postgresql powershell prisma prolog properties proto protobuf ps1 pug pwsh py pycon python python3 qml r racket
  razor rb regex rs rst ruby rust sass scala scheme scss sh shell shell-session shellscript solidity sparql sql svelte
  svg swift tcl terraform tex tf toml ts tsx twig typescript vb vba vbnet verilog vhdl vim vue wasm wgsl xml xslt yaml
  yml zig zsh`.split(/\s+/),
);

/** What stands before a language in a class name. */
export const LANGUAGE_PREFIX =
  /^(?:language|lang|highlight-source|highlight-text|highlight|source|src|mw-highlight-lang)-/;

/** A class beside which a bare language name counts on a wrapper too. */
export const HIGHLIGHTER_CLASS = /\b(?:highlight|sourceCode|syntaxhighlighter)\b/;

/** The class of a line number, or of a column of them. */
export const GUTTER_CLASS =
  /gutter|line[-_]?n(?:o|um|r)|(?:^|[\s_-])(?:ln|lnt|lnr|gl|blob-num|code-num(?:ber)?s?)(?:$|[\s_-])/i;

/** The class of the cell beside the line numbers. */
export const CODE_CELL_CLASS = /code/i;

/** The class of one line of code. */
export const LINE_CLASS = /(?:^|[\s_-])line(?:$|[\s_])|Line(?:$|[\s_])/;

export const MONOSPACE_FONT = /mono|courier|consolas|menlo|monaco|\bcode\b/i;
