export { type KnownFigure, openWorld, type SimulatedCohort, type Simulator } from "./cohort.ts"
export type { WorldSource } from "./load.ts"
export { type MadeCohort, simulateCohort } from "./make.ts"
export { World } from "./world.ts"
