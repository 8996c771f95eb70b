export * from "./run.ts"
