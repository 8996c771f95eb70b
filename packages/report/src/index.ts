export { evaluationReport, type ReportOptions } from "./evaluation/report.ts"
export { crossValidationReport } from "./manb/report.ts"
