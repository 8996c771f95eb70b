// Builds the command when npm packs the repository or installs it from a git URL.
import { execSync } from "node:child_process"
import manifest from "../package.json" with { type: "json" }

// pnpm calls this after each install, its own below included. For a git URL, npm calls it twice.
const needless = process.env.npm_config_user_agent?.startsWith("pnpm") || process.env._PACOTE_NO_PREPARE_

if (!needless) {
  // Settings of the outer install, such as --global, must not reach the inner one.
  const leaked = /^npm_config_(global|prefix|local_prefix|location|dry_run|json|omit)$/i
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !leaked.test(name)))
  const pnpm = (command) =>
    execSync(`npx -y --no-update-notifier ${manifest.packageManager} ${command}`, {
      env,
      stdio: ["ignore", 2, 2],
    })
  pnpm("install --no-frozen-lockfile --config.confirm-modules-purge=false")
  pnpm("run build:cli")
}
