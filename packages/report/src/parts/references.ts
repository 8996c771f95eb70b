import type { Block } from "./blocks.ts"

const sources = {
  "Brier 1950":
    "Brier GW (1950). Verification of forecasts expressed in terms of probability. Monthly Weather Review 78(1), 1–3.",
  "Dash and Cooper 2002":
    "Dash D, Cooper GF (2002). Exact model averaging with naive Bayesian classifiers. In Nineteenth International Conference on Machine Learning, 91–98. Morgan Kaufmann.",
  "DeLong et al. 1988":
    "DeLong ER, DeLong DM, Clarke-Pearson DL (1988). Comparing the areas under two or more correlated receiver operating characteristic curves: a nonparametric approach. Biometrics 44(3), 837–845.",
  "Dimitriadis et al. 2021":
    "Dimitriadis T, Gneiting T, Jordan AI (2021). Stable reliability diagrams for probabilistic classifiers. Proceedings of the National Academy of Sciences 118(8), e2016191118.",
  "Green 1995":
    "Green PJ (1995). Reversible jump Markov chain Monte Carlo computation and Bayesian model determination. Biometrika 82(4), 711–732.",
  "Hoffman and Gelman 2014":
    "Hoffman MD, Gelman A (2014). The No-U-Turn sampler: adaptively setting path lengths in Hamiltonian Monte Carlo. Journal of Machine Learning Research 15, 1593–1623.",
  "Hosmer and Lemeshow 2000":
    "Hosmer DW, Lemeshow S (2000). Applied Logistic Regression, 2nd edition. Wiley.",
  "Hui and Walter 1980":
    "Hui SL, Walter SD (1980). Estimating the error rates of diagnostic tests. Biometrics 36(1), 167–171.",
  "Iversen et al. 2007":
    "Iversen ES Jr, Parmigiani G, Chen S (2007). Multiple model evaluation absent the gold standard via model combination. Johns Hopkins University, Dept. of Biostatistics Working Papers, Working Paper 154.",
  "Liu 2001": "Liu JS (2001). Monte Carlo Strategies in Scientific Computing. New York: Springer.",
  "Neal 2011":
    "Neal RM (2011). MCMC using Hamiltonian dynamics. In Handbook of Markov Chain Monte Carlo, 113–162. Chapman & Hall/CRC.",
  "Qu et al. 1996":
    "Qu Y, Tan M, Kutner MH (1996). Random effects models in latent class analysis for evaluating accuracy of diagnostic tests. Biometrics 52(3), 797–810.",
  "Robins et al. 1994":
    "Robins JM, Rotnitzky A, Zhao LP (1994). Estimation of regression coefficients when some regressors are not always observed. Journal of the American Statistical Association 89(427), 846–866.",
  "Rubin 1981": "Rubin DB (1981). The Bayesian bootstrap. The Annals of Statistics 9(1), 130–134.",
  "Vehtari et al. 2021":
    "Vehtari A, Gelman A, Simpson D, Carpenter B, Bürkner P-C (2021). Rank-normalization, folding, and localization: an improved R-hat for assessing convergence of MCMC (with discussion). Bayesian Analysis 16(2), 667–718.",
  "Vickers and Elkin 2006":
    "Vickers AJ, Elkin EB (2006). Decision curve analysis: a novel method for evaluating prediction models. Medical Decision Making 26(6), 565–574.",
  "Wei et al. 2011":
    "Wei W, Visweswaran S, Cooper GF (2011). The application of naive Bayes model averaging to predict Alzheimer’s disease from genome-wide data. Journal of the American Medical Informatics Association 18(4), 370–375.",
}

/** A paragraph, followed by the full reference of each source that it cites. */
export const withReferences = (paragraph: string): Array<Block> => {
  const cited = Object.entries(sources).filter(([citation]) => paragraph.includes(citation))
  return [
    { kind: "text", text: paragraph },
    { kind: "list", items: cited.map(([, source]) => source) },
  ]
}
