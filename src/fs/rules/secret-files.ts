// The files that hold credentials, by name and by content. Patterns have the syntax of the `deny` option, except that
// each matches at any depth. A folder in a pattern can no longer be renamed, so none has an everyday name like `config`.

/** What marks a file as a model for others to copy. */
const TEMPLATE = '{example,sample,template,tmpl,tpl,dist,default,defaults,schema}';
const SOURCE_ENDINGS = 'c,cc,cpp,cs,go,h,java,js,jsx,cjs,mjs,kt,md,mdx,php,py,rb,rs,rst,scala,swift,ts,tsx';

/** Neither read nor written. */
// prettier-ignore
export const SECRET_FILES: readonly string[] = [
  // Environment files.
  '.env', '.env[-._0-9]*', '.envrc*', '*.env', '.flaskenv', '.dev.vars', '.dev.vars.*', '.secrets', '.renviron',
  `!.env*[-._]${TEMPLATE}`, `!.dev.vars*.${TEMPLATE}`, `!${TEMPLATE}.env`, `!*[-._]${TEMPLATE}.env`, '!.env.d.ts',
  // Keys and key stores.
  '.ssh', '.gnupg', 'id_{rsa,dsa,ecdsa,ed25519}*', `!id_*.{pub,${SOURCE_ENDINGS}}`, 'ssh_host_*_key',
  '*.{pem,key,p8,p12,pfx,ppk,jks,keystore,keytab,kdbx,keychain,keychain-db}', '.password-store',
  '.local/share/keyrings', '.config/sops/age', '.vault{-token,_pass,_pass.txt,_password}',
  // Git and its hosts.
  '[._]netrc', '.git-credentials', '.gitcookies', '.authinfo', '.config/git/credentials', '.config/gh/hosts.yml',
  'github cli/hosts.yml', '.config/hub', 'glab-cli/config.yml', '.subversion/auth',
  // Package registries.
  '.pypirc', '.cargo/credentials{,.toml}', '.gem/credentials', '.local/share/gem/credentials', '.composer/auth.json',
  '.config/composer/auth.json', 'pypoetry/auth.toml', '.m2/settings-security.xml', '.{sbt,ivy2}/.credentials',
  '.hex/hex.config', 'pub-credentials.json', '.huggingface/token', '.cache/huggingface/{token,stored_tokens}',
  // Containers and clusters.
  '.docker/config.json', '.dockercfg', '.dockerconfigjson', '.config/containers/auth.json', '.kube/config',
  'kubeconfig', '*.kubeconfig', '.config/helm/{repositories.yaml,registry}', '.talos/config', '.config/argocd/config',
  // Clouds.
  '.aws/credentials', '.aws/{sso,cli,login}/cache', '.boto', '.s3cfg', '.passwd-s3fs', 'rclone.conf',
  '.config/gcloud', 'application_default_credentials.json', 'client_secret_*.json', '.config/configstore/firebase-tools.json',
  '.azure/{accesstokens.json,service_principal_entries.*}', 'msal_token_cache.*', '*.publishsettings',
  '.oci/sessions', '.config/doctl', '.config/hcloud', '.config/linode-cli', '.aliyun/config.json', '.bluemix/config.json',
  '.cf/config.json', '.fly/config.yml', '.netlify/config.json', '.config/netlify/config.json', 'com.vercel.cli/auth.json',
  '.wrangler/config', '.cloudflared/*-*-*-*-*.json', '.databrickscfg', '.config/stripe/config.toml', '.kaggle/kaggle.json',
  // Infrastructure as code.
  '*.tfstate', '*.tfstate.*', 'credentials.tfrc.json', '.pulumi/credentials.json',
  // Databases.
  '.pgpass', 'pgpass.conf', '.mylogin.cnf', '.htpasswd',
  // Coding agents.
  '.claude/.credentials.json', '.claude.json', '.claude.json.*', '.codex/{auth,.credentials}.json',
  '.{gemini,qwen}/{oauth_creds,mcp-oauth-tokens}.json', '.copilot/config.json', 'github-copilot/{hosts,apps}.json',
  '.local/share/opencode/{auth,mcp-auth}.json', '.pi/agent/auth.json', '.config/cursor/auth.json', '.mcp-auth',
  '.config/goose/secrets.yaml', '.openclaw/credentials', 'auth-profiles.json',
  // Browsers' saved passwords and cookies.
  'login data', 'key[34].db', 'cookies.sqlite', '.mozilla/firefox', '.config/{google-chrome,chromium}',
  // What was typed at a prompt.
  '.*_history', '.{zhistory,histfile,dbshell}', 'fish_history', 'consolehost_history.txt', '.{bash,zsh}_sessions',
];

/** Settings that often hold no secret. Such a file is refused only while it holds a credential. */
// prettier-ignore
export const SOMETIMES_SECRET_FILES: readonly string[] = [
  '.{npmrc,yarnrc,yarnrc.yml,gemrc,condarc,curlrc,wgetrc,hgrc,terraformrc,sentryclirc}', '{,.}bunfig.toml',
  'pip.{conf,ini}', 'uv.toml', 'nuget.config', '{gradle,local,sentry,key,keystore}.properties', '.m2/settings.xml',
  '.bundle/config', '.cargo/config{,.toml}', '.gitconfig', '.gitmodules', '.config/git/config', '.git/**/config',
  '.git/fetch_head', '.aws/config', '.oci/config', '.my.cnf', '.pg_service.conf', '.dbt/profiles.yml', '.snowflake/*.toml',
  '{,.}{credentials,secrets}{,.json,.yml,.yaml,.toml,.ini,.xml,.csv}', '{auth,token,logins,local.settings}.json',
  '*.tfvars', '*.tfvars.json', '*_accesskeys.csv', 'kubeconfig.{yml,yaml}', 'wp-config.php',
  '{,.}mcp.json', '{mcp_config,mcp-config,mcp_settings,cline_mcp_settings,claude_desktop_config,opencode,openclaw}.json',
  '.{claude,gemini,qwen}/settings{,.local}.json', '.codex/config.toml', '.continue/config.{json,yaml}', '.aider.conf.yml',
  '.{bashrc,bash_profile,profile,zshrc,zshenv,zprofile}', 'config.fish',
];

/** What editors and people add to the name of a copy: `#a#`, `.a.swp`, `a~`, `a.bak`, `a.old.2`, `a copy.b`, `a (1).b`. */
export const BACKUP_MARKS: readonly (readonly [RegExp, string])[] = [
  [/^#(.+)#$/, '$1'],
  [/^\.(\.?[^.].*)\.(?:sw[a-p]|un~)$/, '$1'],
  [/^copy of /, ''],
  [/(?:~|\.~\d+~|[-._ ](?:bak|bk|bkp|backup|old|orig|save|saved|copy|prev|tmp|swp)\d*|[-._ ]\d[\d_-]*| \(\d+\))$/, ''],
  [/(?:[-._](?:bak|backup|old|orig)|(?: -)? copy(?: \d+)?| \(\d+\))(\.[a-z\d]+)$/, '$1'],
];

/** A file that holds one of these may be a key, and is then tested against the patterns below. */
export const KEY_WORDS: RegExp = /PRIVATE KEY|PuTTY-User-Key|AGE-SECRET-KEY|client-key-data|aws_secret_access_key/;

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
  /(?:token|passw(?:or)?d|passphrase|secret|(?:api|access|secret|private|[_-])key|authident|(?:\b|_)(?:auth|pass|pat))(?:["']?[ \t]{0,40}[:=]|["'],(?= ?')|" )[ \t]{0,40}["']?([^\s"',]{3,200})/gi,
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
  // Tokens that are known by their start.
  /\b((?:gh[pousr]_|github_pat_|glpat-|xox[abp]-|sk-ant-|sk-proj-|sk_live_|AKIA)[\w-]{16})/g,
];

/** Values that stand for a credential without being one: a variable, a switch, a blank to fill in, a form's label. */
export const PLACEHOLDERS: readonly RegExp[] = [
  /^(?:\$[{(]|\$\w+$|%\w+%|[<{[`]|\*{3}|\.{3}|~\/|!\w+$|[^ -~])/,
  /^(?:(?:true|false|null|none|yes|off|password|changeme|x{3,})$|your[-_ ]|env[:.(]|process\.env|getenv|enc\[|op:\/\/)/i,
  /^[A-Z][a-z\x80-\xff]+[:.?]?$/,
];
