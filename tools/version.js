// Changesets leaves the root alone, but the root is what `npm pack` turns into the cupel command.
import { writeFileSync } from "node:fs"
import cli from "../apps/cli/package.json" with { type: "json" }
import root from "../package.json" with { type: "json" }

writeFileSync(
  new URL("../package.json", import.meta.url),
  `${JSON.stringify({ ...root, version: cli.version }, null, 2)}\n`,
)
