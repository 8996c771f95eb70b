export {
  type DiagnoseOptions,
  type Diagnosis,
  diagnose,
  diagnoseParameter,
  type ParameterDiagnosis,
} from "./diagnose.ts"
