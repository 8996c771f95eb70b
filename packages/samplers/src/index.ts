export { type NutsOptions, type NutsState, nuts } from "./nuts/nuts.ts"
export { type SurrogateState, surrogate } from "./surrogate/surrogate.ts"
