export * from "./blocks.ts"
export type * from "./chart.ts"
export { blockMarkup } from "./render.ts"
