import { join, resolve } from "node:path"

const root = process.env.CUPEL_SHARED
if (!root) throw new Error("Set CUPEL_SHARED to the folder that holds cases/ and data/.")

/** A path inside the reference material. */
export const shared = (...parts) => join(resolve(root), ...parts)
