import { type Demo, demo } from "@cupel/engine"
import { labelOf } from "@cupel/report/words"
import { execute } from "../execute.ts"
import type { CommonFlags } from "../flags.ts"
import { aligned, fixed, withInterval } from "../text.ts"
import { evaluationJson, evaluationText, figureOf } from "./summary.ts"

const truthText = ({ evaluation: { assessment }, known }: Demo): string => {
  const rows = known.map(({ score, metric, value }) => [
    `${labelOf(assessment, metric)}${score && ` of ${score}`}`,
    fixed(value),
    withInterval(figureOf(assessment, score, metric, "truth")),
    fixed(figureOf(assessment, score, metric, "test").estimate),
  ])
  return `This study is simulated, so the truth is known:\n${aligned([["", "truth", "corrected", "naive"], ...rows])}`
}

export const demoAction = (flags: CommonFlags & { out: string }): Promise<void> =>
  execute(flags, demo(flags), {
    text: (result) => evaluationText(result.evaluation, flags.out, truthText(result)),
    json: ({ evaluation, known }) => ({ ...evaluationJson(evaluation), known }),
  })
