import type { StoredFormat } from "../../shards/container.ts"

export const MODEL: StoredFormat = { name: "cupel-manb-model", version: 1, holds: "a MANB model" }
export const COUNTS: StoredFormat = { name: "cupel-manb-counts", version: 1, holds: "counts" }
export const PLAN: StoredFormat = { name: "cupel-manb-plan", version: 1, holds: "a plan" }
export const REPLY: StoredFormat = { name: "cupel-manb-reply", version: 1, holds: "an answer to a plan" }
export const SCORES: StoredFormat = { name: "cupel-manb-scores", version: 1, holds: "a shard of predictions" }
