import { summarise } from "@cupel/diagnostics"
import { stream } from "@cupel/numerics"
import type { Kernel } from "@cupel/plugin"
import type { Example } from "./examples.ts"
import { meetsConstraints } from "./prior.ts"
import { knownTargets } from "./targets.ts"
import { type Claims, claim, claimClose, claimRepeatable, claimSame, type Trial } from "./trial.ts"

const DRAWS = 2000
const FEWEST_EFFECTIVE = 100

/** Four chains. `kernel` is asked for at each move, and `pass` carries a state from one move to the next. */
const runChains = (
  kernel: () => Kernel<unknown>,
  seed: number,
  draws: number,
  pass = (state: unknown) => state,
) => {
  const rngs = [0, 1, 2, 3].map((chain) => stream(seed, "chain", chain))
  let states: ReadonlyArray<unknown> = []
  let next: ReadonlyArray<unknown> | undefined = rngs.map((rng) => kernel().init(rng))
  for (; next; next = kernel().confer?.(states))
    states = next.map((state, c) => kernel().adapt(pass(state), rngs[c]!))
  return rngs.map((rng, c) => {
    let state = states[c]
    return Array.from({ length: draws }, () => {
      const transition = kernel().step(pass(state), rng)
      state = transition.state
      return transition.position.slice()
    })
  })
}

export const samplerClaims = ({ extension, options, seed }: Trial<"samplers", Example>): Claims => {
  const supported = knownTargets.filter(({ target }) => extension.supports(target))
  const [first] = supported
  if (!first) throw new Error("It supports none of the kit's targets, so it cannot be checked.")
  const bind = (target = first.target) => extension.bind(target, options)
  const inOneThread = (draws: number, target = first.target) => {
    const kernel = bind(target)
    return runChains(() => kernel, seed, draws)
  }
  const recoveries = supported.map(({ name, target, means }) => [
    `recovers a known posterior with ${name}`,
    () => {
      const chains = inOneThread(DRAWS, target)
      claim(
        chains.flat().every((position) => meetsConstraints(target.parameters, position)),
        "A draw breaks a constraint (`within` or `above`).",
      )
      for (const [what, of, wanted] of means) {
        const { mean, mcse, essBulk } = summarise(chains.map((chain) => chain.map(of)))
        claim(
          essBulk >= FEWEST_EFFECTIVE,
          `${4 * DRAWS} draws of ${what} are worth fewer than ${FEWEST_EFFECTIVE}.`,
        )
        claimClose(mean, wanted, 5 * mcse, `The posterior mean of ${what}`)
      }
    },
  ])
  return {
    "gives the same draws twice": () => claimRepeatable("a chain", () => inOneThread(20)),
    "gives the same draws when chains move between threads": () =>
      claimSame(
        inOneThread(20),
        runChains(bind, seed, 20, structuredClone),
        "A chain changes when its state is cloned and given to a fresh kernel. Keep all that it needs in the state, as plain data.",
      ),
    ...Object.fromEntries(recoveries),
  }
}
