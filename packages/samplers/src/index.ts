export { climb, type Peak } from "./laplace.ts"
export { type NutsOptions, type NutsState, nuts } from "./nuts/nuts.ts"
export { Space } from "./space.ts"
export { type SurrogateState, surrogate } from "./surrogate/surrogate.ts"
