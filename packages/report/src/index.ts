export { evaluationReport, type ReportOptions } from "./evaluation/report.ts"
