import { createHash, type Hash } from "node:crypto"
import * as fs from "node:fs"
import { dirname, join } from "node:path"
import type { Content, FolderOptions } from "@cupel/plugin"
import { inputError } from "@cupel/schema"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { identity } from "./inputs.ts"
import { refusal } from "./output-file.ts"
import { bytesOf, checkWritable, removeIfEmpty, staged, statOf } from "./staging.ts"

/** Lists what cupel wrote in a folder. A file that is not listed, or has changed since, is the user's. */
const LEDGER = ".cupel-outputs.json"
const LEDGER_VERSION = 1

const Entry = Schema.Struct({
  // Plain names only, so that no ledger can point outside its folder.
  name: Schema.String.check(Schema.isPattern(/^(\w[\w.-]*\/)*\w[^/\\]*$/)),
  sha256: Schema.String,
  command: Schema.String,
  failed: Schema.Boolean,
})
type Entry = typeof Entry.Type

const decodeLedger = Schema.decodeUnknownOption(
  Schema.fromJsonString(Schema.Struct({ version: Schema.Int, files: Schema.Unknown })),
)

const readLedger = (folder: string): ReadonlyArray<Entry> => {
  const file = join(folder, LEDGER)
  const ledger = statOf(file) && Option.getOrUndefined(decodeLedger(fs.readFileSync(file, "utf8")))
  if (ledger && ledger.version > LEDGER_VERSION)
    throw inputError({
      file,
      cause: `It has version ${ledger.version}, and this cupel reads up to version ${LEDGER_VERSION}.`,
      remedy: "Update cupel, or give --out another folder.",
    })
  return Schema.is(Schema.Array(Entry))(ledger?.files) ? ledger.files : []
}

const isUnchanged = async (folder: string, { name, sha256 }: Entry): Promise<boolean> => {
  const hash = createHash("sha256")
  for await (const piece of fs.createReadStream(join(folder, name), { highWaterMark: 1 << 20 }))
    hash.update(piece)
  return hash.digest("hex") === sha256
}

/** Where the files will go, and cupel's entries for the files that are there. Throws if any is in the way. */
export const planFolder = async (folder: string, names: ReadonlyArray<string>, options: FolderOptions) => {
  const { command = "", aside } = options
  if (statOf(folder)?.isDirectory() === false)
    throw refusal(folder, "It is a file, and --out needs a folder.")
  checkWritable(folder)
  const present = readLedger(folder).filter(({ name }) => statOf(join(folder, name))?.isFile())
  const prefix = aside && present.some(({ failed }) => !failed) ? `${aside}/` : ""
  const obstacle = async (name: string): Promise<string | undefined> => {
    const entry = present.find((listed) => listed.name === name)
    if (!entry) return statOf(join(folder, name)) && "cupel has no record of writing"
    if (entry.command !== command)
      return `${entry.command ? `cupel ${entry.command}` : "another command"} wrote`
    return (await isUnchanged(folder, entry)) ? undefined : "changed after cupel's last run"
  }
  const obstacles = new Map<string, Array<string>>()
  for (const name of names) {
    const reason = await obstacle(prefix + name)
    if (reason) obstacles.set(reason, [...(obstacles.get(reason) ?? []), prefix + name])
  }
  if (obstacles.size > 0)
    throw inputError(
      ...Array.from(obstacles, ([reason, blocked]) => ({
        file: folder,
        cause: `The run would replace what ${reason}: ${blocked.join(", ")}.`,
        remedy: "Give --out another folder, or move these away.",
      })),
    )
  return { prefix, present }
}

function* hashing(pieces: Iterable<Uint8Array>, hash: Hash) {
  for (const piece of pieces) {
    hash.update(piece)
    yield piece
  }
}

export const writeOutputFolder = async (
  folder: string,
  files: Readonly<Record<string, Content>>,
  options: FolderOptions,
  inputs: ReadonlySet<string>,
  signal: AbortSignal,
): Promise<string> => {
  const { command = "", aside } = options
  const { prefix, present } = await planFolder(folder, Object.keys(files), options)
  const names = new Set(Object.keys(files).map((name) => prefix + name))
  const entries: Array<Entry> = []
  const stale: Array<string> = []
  for (const entry of present.filter(({ name }) => !names.has(name))) {
    const superseded =
      entry.command === command &&
      entry.name.startsWith(prefix) &&
      !inputs.has(identity(join(folder, entry.name)))
    if (superseded && (await isUnchanged(folder, entry))) stale.push(entry.name)
    else entries.push(entry)
  }
  await staged(folder, signal, async (stage) => {
    for (const [name, content] of Object.entries(files)) {
      const hash = createHash("sha256")
      await stage.write(prefix + name, hashing(bytesOf(content), hash))
      entries.push({ name: prefix + name, sha256: hash.digest("hex"), command, failed: aside !== undefined })
    }
    await stage.write(
      LEDGER,
      bytesOf(`${JSON.stringify({ version: LEDGER_VERSION, files: entries }, null, 2)}\n`),
    )
    stage.commit(stale)
  })
  for (const name of stale) removeIfEmpty(dirname(join(folder, name)))
  return prefix ? join(folder, aside!) : folder
}
