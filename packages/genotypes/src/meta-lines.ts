const BUILDS = [
  ["GRCh37", /^##contig=<.*\blength=249250621\b|^##(?:reference|assembly)=.*(?:grch37|hg19|hs37|g1k_v37)/i],
  [
    "GRCh38",
    /^##contig=<.*\blength=248956422\b|^##(?:reference|assembly)=.*(?:grch38|hg38|hs38|assembly38)/i,
  ],
] as const

/** The human genome build that a `##` line names, or shows by the length of chromosome 1. */
export const buildOfLine = (line: string): string | undefined =>
  BUILDS.find(([, pattern]) => pattern.test(line))?.[0]
