export { ConformanceError, checkPlugin, type Verdict } from "./check.ts"
export type { AssayExample, Example, Examples, ScoreModelExample } from "./examples.ts"
