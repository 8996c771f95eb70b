export { type AssessInput, assess } from "./assess.ts"
export { chooseMeasures } from "./chosen.ts"
export { type Headline, prepareHeadline } from "./headline.ts"
