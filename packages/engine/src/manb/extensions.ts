import type { RiskCombiner, ScoreModel } from "@cupel/plugin"

export const genomeScoreModels: ReadonlyArray<ScoreModel> = []
export const manbCombiners: ReadonlyArray<RiskCombiner> = []
