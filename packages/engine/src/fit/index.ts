export { fitModel } from "./fit.ts"
export { type Fitted, openPosterior, type Posterior, thin } from "./posterior.ts"
export type { Sampled } from "./sample.ts"
export type { Specification } from "./specification.ts"
