import type { Study } from "@cupel/schema"

/** The `sampler` entry as an object. */
export const samplerSettings = ({ sampler = {} }: Study): Exclude<Study["sampler"], string | undefined> =>
  typeof sampler === "string" ? { name: sampler } : sampler
