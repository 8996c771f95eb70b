/**
 * The reports' parts, for an application that lays them out itself.
 *
 * @module views
 */
export { calibrationBlocks, decisionFigure, rocBlocks, thresholdTable } from "./evaluation/curves.ts"
export { errorRateBlocks, priorFigure } from "./evaluation/error-rates.ts"
export { findingBlocks, headline } from "./evaluation/headline.ts"
export { strataOf } from "./evaluation/lookup.ts"
export { rankingBlocks } from "./evaluation/ranking.ts"
export { sweepFigure, sweptRanking } from "./evaluation/robustness.ts"
export { strataBlocks } from "./evaluation/strata.ts"
export { crossValidationSections } from "./manb/sections.ts"
export { crossValidationSentence } from "./manb/words.ts"
export type { Block, Section } from "./parts/blocks.ts"
export type * from "./parts/chart.ts"
export { blockMarkup } from "./parts/render.ts"
