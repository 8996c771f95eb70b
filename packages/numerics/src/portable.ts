// JavaScript leaves the last bit of Math.exp and its kin to the engine, and Node and Chromium disagree on it.
// A Markov chain turns that bit into different draws, so results are computed with these instead.
import { wasm } from "./generated/portable.ts"
import { startKernel } from "./wasm.ts"

type Name = "exp" | "expm1" | "log" | "log1p" | "log2" | "log10" | "sin" | "cos" | "cosh" | "atan"

export const { exp, expm1, log, log1p, log2, log10, sin, cos, cosh, atan } = startKernel(wasm, {})
  .exports as Record<Name, (x: number) => number>
