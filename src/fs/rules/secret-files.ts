// The files that hold credentials, by name and by content. Patterns have the syntax of the `deny` option, except that
// each matches at any depth. A folder in a pattern can no longer be renamed, so none has an everyday name like `config`.

/** What marks a file as a model for others to copy. */
const TEMPLATE = '{example,sample,template,tmpl,tpl,dist,default,defaults,schema}';
const SOURCE_ENDINGS =
  'c,cc,cjs,clj,cpp,cs,cts,dart,erl,ex,exs,go,h,hpp,hs,java,js,jsx,kt,lua,md,mdx,mjs,mts,php,pl,py,rb,rs,rst,scala,' +
  'svelte,swift,ts,tsx,vue,zig';
const SETTINGS = '{json,jsonc,json5,yml,yaml,toml,ini,conf,config,cfg,cnf,xml,properties}';
const STAGE = '{local,dev,development,test,staging,prod,production}';
/** How the name of a file ends when it is nothing but a credential. */
const CREDENTIAL = '{token,tokens,secret,password,passwd,pass,key,apikey,auth,creds,credentials}';
/** Translations of a sign-in form, which are often in a file called `auth.json`. */
const NOT_TRANSLATIONS = '!{locale,locales,i18n,lang,langs,messages,translations}/**/*.{json,yml,yaml}';

/** Neither read nor written. */
// prettier-ignore
export const SECRET_FILES: readonly string[] = [
  // Environment files.
  '.env', '.env[-._0-9]*', '.envrc*', '*.env', '.flaskenv', '.dev.vars', '.dev.vars.*', '.secrets', '.renviron',
  '.envs', `.env${STAGE}`, `*.env.${STAGE}`, '*.private.env.json', '.{streamlit,dlt}/secrets.toml', '.microsoft/usersecrets',
  `!.env*[-._]${TEMPLATE}`, `!.dev.vars*.${TEMPLATE}`, `!${TEMPLATE}.env`, `!*[-._]${TEMPLATE}.env`, '!.env.d.ts',
  // Keys and key stores.
  '.ssh', '.gnupg', 'id_{rsa,dsa,ecdsa,ed25519}*', `!id_*.{pub,${SOURCE_ENDINGS}}`, 'ssh_host_*_key',
  '*.{pem,key,p8,p12,pfx,ppk,jks,keystore,keytab,kdbx,keychain,keychain-db}', '.password-store',
  '.local/share/keyrings', '.config/sops/age', '.vault-token',
  '.vault[-_]{pass,password}{,.txt}', '.config/{op,1password}', 'bitwarden cli/data.json', '*.{bks,jceks,kdb,kwl}',
  // Git and its hosts.
  '[._]netrc', '.git-credentials', '.gitcookies', '.authinfo', '.config/git/credentials', '.config/gh/hosts.yml',
  'github cli/hosts.yml', '.config/hub', 'glab-cli/config.yml', '.subversion/auth',
  '.git-credential-cache', '.gcm', '.{p4tickets,cvspass}', '{.authinfo,.netrc}.gpg',
  // Package registries.
  '.pypirc', '.cargo/credentials{,.toml}', '.gem/credentials', '.local/share/gem/credentials', '.composer/auth.json',
  '.config/composer/auth.json', 'pypoetry/auth.toml', '.m2/settings-security.xml', '.{sbt,ivy2}/.credentials',
  '.hex/hex.config', 'pub-credentials.json', '.huggingface/token', '.cache/huggingface/{token,stored_tokens}',
  '.local/share/uv/credentials', 'python_keyring/*.cfg', '.{rattler,pixi}/credentials.json',
  // Containers and clusters.
  '.docker/config.json', '.dockercfg', '.dockerconfigjson', '.config/containers/auth.json', '.kube/config',
  '*.kubeconfig', '.kube/cache/{oidc-login,kubelogin}', '.config/helm/{repositories.yaml,registry}', '.talos/config',
  '.config/argocd/config', '.argocd/config', '.tsh/keys',
  // Clouds.
  '.aws/credentials{,[-._]*}', '.aws/{sso,cli,login}/cache', '.boto', '.s3cfg', '.passwd-s3fs', 'rclone.conf',
  '.config/gcloud', 'application_default_credentials.json', 'client_secret{,s,_*.googleusercontent.com}.json',
  '.config/configstore/{firebase-tools,snyk}.json', 'appdata/roaming/gcloud', '.gsutil/credstore*', '.clasprc.json', 'token.pickle',
  '.azure/{accesstokens.json,service_principal_entries.*}', 'msal_token_cache.{bin,json}', '*.publishsettings',
  '.azure/{azurermcontext.json,tokencache.dat}', '.azd/auth', '.identityservice', '.{sfdx,sf}/*@*.json', '.tccli/*.credential',
  '.oci/sessions', '.config/doctl', '.config/hcloud', '.config/linode-cli', '.aliyun/config.json', '.bluemix/config.json',
  '.cf/config.json', '.fly/config.yml', '.netlify/config.json', '.config/netlify/config.json', 'com.vercel.cli/auth.json',
  '.wrangler/config', '.cloudflared/*-*-*-*-*.json', '.databrickscfg', '.config/stripe/config.toml', '.kaggle/kaggle.json',
  '.config/scw/config.yaml', '.railway/config.json', '.supabase/access-token', '.modal.toml', '.doppler/.doppler.yaml',
  '.vultr-cli.yaml', '.config/exoscale', '.circleci/cli.yml', '.expo/state.json', '.ngrok2', '.config/ngrok',
  // Infrastructure as code.
  '*.tfstate', '*.tfstate.*', 'credentials.tfrc.json', '.pulumi/credentials.json',
  // Databases.
  '.pgpass', 'pgpass.conf', '.mylogin.cnf', '.htpasswd', '.smbcredentials', '.dbeaver/credentials-config.json',
  // Coding agents.
  '.claude/.credentials.json', '.claude.json', '.claude.json.*', '.codex/{auth,.credentials}.json',
  '.{gemini,qwen}/{oauth_creds,gemini-credentials,mcp-oauth-tokens,mcp-oauth-tokens-v2}.json',
  '.copilot/config.json', 'github-copilot/{hosts,apps}.json',
  '.local/share/opencode/{auth,mcp-auth}.json', '.pi/agent/auth.json', '.config/cursor/auth.json', '.mcp-auth',
  '.config/goose/secrets.yaml', '.openclaw/credentials', 'auth-profiles.json',
  '.local/share/{amp,kilo}/{auth,secrets}.json', '.local/share/{amazon-q,kiro-cli}/data.sqlite3', '.cline/data/secrets.json',
  '.augment/session.json', '.{factory,hermes,cursor}/auth.json', '.kimi/credentials', 'state.vscdb',
  // Browsers' saved passwords and cookies.
  'login data', 'key[34].db', 'cookies.sqlite', '.mozilla/firefox', '.config/{google-chrome,chromium,microsoft-edge,bravesoftware}',
  'cookies.binarycookies', 'application support/{firefox,bravesoftware}', 'application support/google/chrome', '.thunderbird',
  // What was typed at a prompt.
  '.*_history', '.{zhistory,rhistory,histfile,dbshell}', 'mongosh_repl_history', '.local/share/atuin',
  'fish_history', 'consolehost_history.txt', '.{bash,zsh}_sessions',
];

/** Settings that often hold no secret. Such a file is refused only while it holds a credential. */
// prettier-ignore
export const SOMETIMES_SECRET_FILES: readonly string[] = [
  '.{npmrc,yarnrc,yarnrc.yml,gemrc,condarc,curlrc,wgetrc,hgrc,terraformrc,sentryclirc}', '{,.}bunfig.toml',
  'pip.{conf,ini}', 'uv.toml', 'nuget.config', '{gradle,local,sentry,key,keystore}.properties', '.m2/settings.xml',
  '.bundle/config', '.cargo/config{,.toml}', '.gitconfig', '.gitmodules', '.config/git/config', '.git/**/config',
  '.git/fetch_head', '.aws/config', '.oci/config', '.my.cnf', '.pg_service.conf', '.dbt/profiles.yml', '.snowflake/*.toml',
  '{,.}{credentials,secret,secrets}{,.json,.yml,.yaml,.toml,.ini,.xml,.csv}', '{auth,token,logins,local.settings}.json',
  '*.tfvars', '*.tfvars.json', '*_accesskeys.csv', 'kubeconfig{,.yml,.yaml,.json}', '.kube/*', 'wp-config.php',
  'client_secret_*.json', 'clouds.{yml,yaml}', 'cypress.env.json', '*.postman_environment.json', '.environment', '.gradle/*.properties',
  `.*${CREDENTIAL}{,.txt}`, `.*/*${CREDENTIAL}{,.txt,.json,.yml,.yaml,.toml}`, `.config/*/*${CREDENTIAL}{,.txt,.json,.yml,.yaml,.toml}`,
  '.{msmtprc,muttrc,fetchmailrc,mbsyncrc,s3backer_passwd,ossutilconfig,mongorc.js,rprofile}', '.snowsql/config', '.mc/config.json',
  '{,.}mcp.json', '{mcp_config,mcp-config,mcp_settings,cline_mcp_settings,claude_desktop_config,opencode,openclaw}.json',
  '.{claude,gemini,qwen}/settings{,.local}.json', '.codex/config.toml', '.continue/config.{json,yaml}', '.aider.conf.yml',
  '.{bashrc,bash_profile,profile,zshrc,zshenv,zprofile}', 'config.fish', NOT_TRANSLATIONS,
];

/**
 * Where tools keep their settings, whatever the tool. No list can name them all, and most of these files are harmless,
 * so one is refused only while it holds a credential that looks generated.
 */
// prettier-ignore
export const TOOL_SETTINGS_FILES: readonly string[] = [
  '.*', `*{secret,secrets,credentials}{,.*}.${SETTINGS}`,
  ...['.*', '.*/*', '.config/*/*', '.local/{share,state}/*', 'appdata/*/*', 'appdata/*/*/*', 'application support/*']
    .flatMap((folder) => [`${folder}/*.${SETTINGS}`, `${folder}/{config,settings,credentials}`]),
  // These are shared with all who work on a project, and their passwords are made up for tests.
  `!.*${TEMPLATE}*`, `!*[-._]${TEMPLATE}.*`, `!.{github,gitlab,gitea,forgejo,circleci,buildkite,devcontainer}/**/*.${SETTINGS}`,
  '!.{gitlab-ci,travis,drone,woodpecker,cirrus}.{yml,yaml}', `!.*.{${SOURCE_ENDINGS}}`, NOT_TRANSLATIONS,
];

/** What editors and people add to the name of a copy: `#a#`, `.a.swp`, `a~`, `a.bak`, `a.old.2`, `a copy.b`, `a (1).b`. */
export const BACKUP_MARKS: readonly (readonly [RegExp, string])[] = [
  [/^#(.+)#$/, '$1'],
  [/^\.(\.?[^.].*)\.(?:sw[a-p]|un~)$/, '$1'],
  [/^copy of /, ''],
  [
    /(?:~|\.~\d+~|[-._ ](?:bak|bk|bkp|backup|old|orig|save|saved|copy|prev|tmp|swp)\d*|[-._ ]\d[\dtz:_-]*| \(\d+\))$/,
    '',
  ],
  [/(?<=.)\.(?:(?:bak|backup|old|orig)[-_][\w-]+|original|previous|rej|dpkg-old|rpmsave|pacsave|gz|bz2|xz|zst)$/, ''],
  [/(?:[-._](?:bak|backup|old|orig)|(?: -)? copy(?: \d+)?| \(\d+\))(\.[a-z\d]+)$/, '$1'],
];

/** A file that holds one of these may be a key, and is then tested against the patterns below. */
export const KEY_WORDS: readonly string[] = ['KEY', 'PuTTY-User-Key', 'key-data', 'ws_secret_access_key'];

/** How a file that holds a private key starts, whatever it is called. */
export const KEY_FILE_STARTS: readonly RegExp[] = [
  // PEM (RFC 7468), OpenSSH, OpenPGP and ssh.com, alone or after comments, certificates or OpenSSL's notes.
  /^(?:\s|(?:#|;|\/\/).*[\r\n])*(?=----[- ]BEGIN |(?:Bag|Key) Attributes|(?:RSA )?Private-Key:)[^]*?BEGIN [A-Z\d ]{0,30}PRIVATE KEY/,
  /^(?:\s|#.*[\r\n])*PuTTY-User-Key-File-/,
  // A Google service account.
  /^\s*\{[^{]*"private_key":\s*"-----BEGIN PRIVATE KEY-----\\n[A-Za-z\d+/]{32}/,
  // age.
  /^(?:\s|#.*[\r\n])*AGE-SECRET-KEY-1[A-Z\d]{58}/,
];

/** Whole keys that may stand anywhere in a file. Source code and manuals quote such things, so they are exempt. */
export const EMBEDDED_KEYS: readonly RegExp[] = [
  /BEGIN [A-Z\d ]{0,30}PRIVATE KEY-----(?:\s|\\[rn]){1,40}[A-Za-z\d+/]{60}/,
  /client-key-data"?: {0,4}"?[A-Za-z\d+/]{60}/,
  /^aws_secret_access_key {0,4}= {0,4}[A-Za-z\d+/]{40}\s/m,
];

export const SOURCE_FILE: RegExp = /* @__PURE__ */ new RegExp(`\\.(?:${SOURCE_ENDINGS.replaceAll(',', '|')})$`, 'i');

/** How settings spell a credential. Each captures the value. */
export const CREDENTIALS: readonly RegExp[] = [
  // name = value, "name": "value" and define('name', 'value').
  /(?:token|passw(?:or)?d|passphrase|secret|secret_key_base|(?:api|access|secret|private|(?<!hash|range|partition|sort|primary|cache|public|ssh|state|project|tag)[_-])key|authident|(?:\b|_)(?:auth|pass|pat|pwd))(?:["']?[ \t]{0,40}[:=]|["'],(?= ?')|" )[ \t]{0,40}["']?([^\s"',]{3,200})/gi,
  /"--[\w-]{0,40}(?:token|password|secret|key)",\s{0,40}"([^"]{3,200})/gi,
  /\bset -\w{1,3} \w{0,60}(?:TOKEN|PASSWORD|SECRET|KEY) ["']?([^\s"']{3,200})/g,
  // A password in a URL, or a token in the place of a user's name.
  /:\/\/[^\s/:@]{0,200}:(?!\d{1,5}\/)([^\s@"']{1,500})@/g,
  /https?:\/\/([\w-]{20,500})@/g,
  /authorization["']?[ \t]{0,9}[:=][ \t]{0,9}["']?(?:bearer|basic|token) ([^\s"']{3,200})/gi,
  // Maven, NuGet, Composer, Bundler, curl, and the keys that AWS offers as a download.
  /<(?:password|passphrase)>([^<]{1,200})/gi,
  /key="(?:cleartext)?password"\s{1,40}value="([^"]{1,200})/gi,
  /"(?:github-oauth|gitlab-oauth|gitlab-token|bearer)":\s{0,40}\{\s{0,40}"[^"]{1,200}":\s{0,40}"([^"]{1,200})/g,
  /^BUNDLE_\w{1,100}__(?:COM|ORG|NET|IO|DEV): "?([^\s"]{8,200})/gm,
  /^(?:user|-u|--user)[ =]{1,3}"?[^\s:]{1,200}:([^\s"]{1,200})/gm,
  /Secret access key[^\n]{0,99}\n([^\n]{20})/g,
  // The data of a Kubernetes Secret.
  /^(?=(?:[^]*?\n)?kind: Secret\s)(?:[^]*?\n)?(?:data|stringData):\s{1,40}[\w.-]{1,200}: {1,9}["']?([^\s"']{3,200})/g,
  // Tokens that are known by their start.
  /\b((?:gh[pousr]_|github_pat_|glpat-|xox[abp]-|sk-ant-|sk-proj-|[rs]k_live_|AKIA|AIza|pypi-AgE|dop_v1_|sgamp_)[\w-]{16,99})/g,
  /\b((?:sk-|hf_|npm_|sbp_|gsk_|xai-)[A-Za-z\d]{30,99}|eyJ[\w-]{10,200}\.eyJ[\w-]{10})/g,
];

/** A file that is a token and nothing else. */
export const ONE_WORD: RegExp = /^\s{0,9}([\w+/.:~-]{8,4000}={0,2})\s{0,9}$/g;

/** A value that a program made up: long, with letters and digits, and neither a path nor an address. */
export const GENERATED_VALUE: RegExp = /^(?![./]|\w+:\/\/)(?=.*\d)(?=.*[A-Za-z]).{12}/;

/** Values that stand for a credential without being one: a variable, a switch, a blank to fill in, a form's label. */
export const PLACEHOLDERS: readonly RegExp[] = [
  /^(?:\$[{(]|\$\w+$|%\w+%|[<{[`]|\*{3}|\.{3}|~\/|!\w+$|[^ -~])/,
  /^(?:(?:true|false|null|none|yes|off|password|changeme|x{3,})$|your[-_ ]|env[:.(]|process\.env|getenv|enc\[|op:\/\/)/i,
  /^[A-Z][a-z\x80-\xff]+[:.?]?$/,
];
