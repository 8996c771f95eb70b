export { type Predicted, type PredictOptions, predict } from "./predict.ts"
