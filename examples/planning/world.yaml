# A planned study, for cupel simulate: two scores, checked against a test that misses cases.
version: 1
subjects: 1000
prevalence: 0.2
scores:
  - { name: new_model, auc: 0.85 }
  - { name: old_model, auc: 0.8 }
tests:
  - result: assay
    sensitivity: { correct: 27, of: 45 }
    specificity: 1
