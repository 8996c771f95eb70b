export { type FlexibleState, flexiblePool } from "./flexible.ts"
export { linearColumns, linearPool } from "./linear.ts"
export { type LogState, logPool, SCORE_MARGIN } from "./log.ts"
export { type ManbPoolState, manbPool } from "./manb.ts"
