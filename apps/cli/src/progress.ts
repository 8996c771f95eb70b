import type { ProgressUpdate } from "@cupel/plugin"

const spoken = (seconds: number): string =>
  seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`

/** Shows each stage with the time left: on one line in a terminal, and every few seconds in a log. */
export const progressMeter = (stream: NodeJS.WriteStream) => {
  const wipe = stream.isTTY ? "\r\x1b[K" : ""
  let current = { stage: "", since: 0, shown: 0 }
  return {
    update: ({ stage, fraction }: ProgressUpdate): void => {
      const now = performance.now() / 1000
      const fresh = stage !== current.stage
      if (fresh) current = { stage, since: now, shown: now }
      else if (now - current.shown < (stream.isTTY ? 0.1 : 2)) return
      current.shown = now
      const left = ((now - current.since) * (1 - fraction)) / fraction
      const detail =
        fresh || fraction === 0 ? "" : `: ${Math.floor(fraction * 100)}%, about ${spoken(left)} left`
      stream.write(`${wipe}${stage}${detail}${stream.isTTY ? "" : "\n"}`)
    },
    clear: (): void => void stream.write(wipe),
  }
}
