import { type EvaluateOptions, evaluate as evaluateEffect } from "../evaluate/evaluate.ts"
import type { Evaluated } from "../evaluate/files.ts"
import type { StudySource } from "../study/load.ts"
import { type RunOptions, run } from "./run.ts"

export * from "./run.ts"

/** The main job as one call, for callers who do not use Effect. */
export const evaluate = (
  study: StudySource,
  options: EvaluateOptions & RunOptions = {},
): Promise<Evaluated> => run(evaluateEffect(study, options), options)
