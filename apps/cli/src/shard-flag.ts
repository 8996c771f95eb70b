import { InvalidArgumentError } from "commander"

/** Reads `--shard 2/8`. */
export const shardFlag = (text: string) => {
  const [index, of] = /^\d+\/\d+$/.test(text) ? text.split("/").map(Number) : []
  if (!index || !of || index > of) throw new InvalidArgumentError("Give a shard as in 2/8, counting from 1.")
  return { index, of }
}
