import { type EvaluateOptions, evaluate } from "@cupel/engine"
import { execute } from "../execute.ts"
import type { CommonFlags } from "../flags.ts"
import { evaluationJson, evaluationText } from "./summary.ts"

export const evaluateAction = (
  study: string,
  flags: CommonFlags & EvaluateOptions & { out: string },
): Promise<void> =>
  execute(flags, evaluate(study, flags), {
    text: (evaluation) => evaluationText(evaluation, flags.out),
    json: evaluationJson,
  })
