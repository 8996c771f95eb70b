export { comparisonReport } from "./comparison/report.ts"
export { evaluationReport, type ReportOptions } from "./evaluation/report.ts"
export { crossValidationReport } from "./manb/report.ts"
