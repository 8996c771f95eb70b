import type { ByteSource, Provenance } from "@cupel/schema"

/** An input's name and SHA-256, for the record of the run. */
export const fingerprint = async (source: ByteSource): Promise<Provenance["inputs"][number]> => {
  const digest = await crypto.subtle.digest("SHA-256", (await source.read(0, source.size)) as BufferSource)
  const sha256 = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("")
  return { file: source.name.replace(/^.*[\\/]/, ""), sha256 }
}
