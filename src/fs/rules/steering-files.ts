// The files that run commands or steer an agent later, without anyone starting them. Patterns have the syntax of the
// `deny` option, except that each matches at any depth.

/** Read but never written: a hook or a line of settings there runs as the user. */
export const READ_ONLY_FILES: readonly string[] = ['.git', '.hg'];

/** Changed only with a person's yes to that file. */
// prettier-ignore
export const STEERING_FILES: readonly string[] = [
  // Git's settings and hooks.
  '.{gitconfig,gitmodules,hgrc}', '.config/git', '.{husky,huskyrc,githooks,git-hooks,lefthook}', '.huskyrc.*',
  '.pre-commit-config.{yaml,yml}', '{,.}lefthook{,-local}.{yml,yaml,toml,json}', '.overcommit.yml',
  '.{lintstagedrc,simple-git-hooks}{,.*}', 'lint-staged.config.*', 'husky.config.*', 'simple-git-hooks.*', 'prek.toml',
  '.{git-templates,git_hooks,hooks,lefthook-local,cargo-husky}', '.config/{husky,lefthook*}',
  // Editors.
  '.{vscode,idea,zed,fleet,devcontainer,devcontainer.json,gitpod.yml,replit}', '*.{code-workspace,sublime-project}',
  '.{vimrc,nvimrc,exrc,nvim.lua,lazy.lua,vim,emacs,emacs.d,dir-locals.el}', '.config/{nvim,zed}', '.config/code/user',
  '.{idx,run,vs,helix,vscode-server,theia,ideavimrc,gvimrc,nvimrc.lua,neoconf.json}', '_vimrc', '.config/{helix,emacs}', '.config/{cursor,vscodium,windsurf}/user',
  'application support/{code,cursor,vscodium,windsurf}/user', 'appdata/roaming/{code,cursor,vscodium,windsurf}/user',
  // Agents' instructions.
  '{agent,agents,claude,codex,gemini,qwen,warp,crush,codebuddy,iflow,replit}{,.local,.override}.md', 'skill.md',
  'copilot-instructions.md', '*.{instructions,chatmode}.md', '.{kilocodemodes,kilocoderules,continuerules,traerules}',
  '.{cursorrules,windsurfrules,clinerules,roorules,roomodes,goosehints,rules,augment-guidelines}',
  '.{cursorignore,aiignore,aiexclude,codeiumignore,geminiignore,clineignore,rooignore,aiderignore}',
  '.{claudeignore,codexignore,continueignore,kilocodeignore,augmentignore,qwenignore,cursorindexingignore}',
  '.github/{instructions,prompts,agents,chatmodes,skills,hooks,copilot,chatmode,git-commit-instructions.md}',
  // Agents' settings, commands, hooks and servers.
  '.{claude,claude-plugin,codex,gemini,qwen,cursor,windsurf,codeium,copilot,continue,cline,roo,kilocode,kiro}',
  '.{agent,agents,amazonq,augment,factory,goose,junie,opencode,openhands,trae}', '.config/{opencode,goose,amp,crush,agents}',
  '.{aiassistant,amp,bolt,codebuddy,crush,devin,hermes,iflow,kilo,kimi,lingma,openclaw,pi,qoder,qodo,rovodev}',
  '.{ruler,rulesync,tabnine,vibe,warp,zencoder,cursor-plugin,codex-plugin}', '{,.}{crush,firebender}.json', '.coderabbit.{yml,yaml}',
  '{,.}mcp.json', '{mcp_config,mcp_settings,cline_mcp_settings,claude_desktop_config}.json', 'opencode.json{,c}',
  '.aider.{conf,model.settings}.yml', '.aider',
  // Continuous integration.
  '.github/{workflows,actions}', '.{gitea,forgejo}/workflows', '.gitlab-ci.{yml,yaml}', '.gitlab/ci', 'jenkinsfile{,.*}',
  '.{circleci,buildkite,woodpecker,teamcity,tekton,semaphore}', '.{travis,drone,woodpecker,cirrus}.{yml,yaml}',
  '{,.}{azure-pipelines,bitbucket-pipelines,appveyor,cloudbuild,buildspec}.{yml,yaml}',
  '.{azure-pipelines,azuredevops,harness,builds,build.yml,cirrus.star,drone.star,drone.jsonnet}', '*.{gitlab-ci.yml,jenkinsfile}',
  '{codemagic,bitrise,codefresh}.{yml,yaml}', '.github/dependabot.{yml,yaml}',
  // What a shell, a session or an interpreter runs when it starts.
  '.{bashrc,bash_profile,bash_login,bash_logout,bash_aliases,profile,zshrc,zshenv,zprofile,zlogin,zlogout}',
  '.{kshrc,cshrc,tcshrc,login,xprofile,xinitrc,xsession,pam_environment,tmux.conf,gdbinit,lldbinit,ripgreprc}',
  '.{bashrc.d,zshrc.d,oh-my-zsh,zsh,bash_completion,inputrc,screenrc,xsessionrc,xonshrc,direnvrc,mkshrc}',
  '.{bashrc,zshrc,zshenv,profile}[._]local', '.{pythonrc,pythonrc.py,pdbrc,irbrc,pryrc,rprofile,psqlrc,sqliterc,curlrc,wgetrc}',
  '.ipython/*/startup', 'start menu/programs/startup', '.config/{zsh,tmux,mise,pip,uv,fish,nushell,powershell,direnv,autostart,systemd,environment.d}',
  '{,*_}profile.ps1', 'launchagents', '.local/bin', '{site,user}customize.py', 'site-packages/*.pth', '{,.}mise{,.*}.toml', '.mise',
  // Package managers' settings, which can name a program to run or another registry.
  '.{npmrc,yarnrc,yarnrc.yml,pnpmfile.cjs}', '.yarn/{plugins,releases}', '{,.}bunfig.toml', 'pip.{conf,ini}',
  '.cargo/config{,.toml}', '.cargo/{bin,env}', '.pnp.{cjs,js,loader.mjs}', '.{mvn,bazelrc,bazeliskrc,bazelversion,gemrc,condarc}',
  '{gradle,maven}-wrapper.{properties,jar}', '.gradle/{init.d,init.gradle,init.gradle.kts}', '.m2/settings.xml',
];
