export { checkFit, surveyStudy } from "./check.ts"
export type { Inputs as StudyInputs, Results as FitResults, Survey } from "./evidence.ts"
export type { Identification } from "./identify.ts"
