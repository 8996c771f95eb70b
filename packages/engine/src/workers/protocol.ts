/** One end of a channel between threads. */
export interface Port<Out, In> {
  send(message: Out): void
  listen(receive: (message: In) => void): void
}

export type Request =
  | {
      readonly kind: "open"
      readonly session: number
      readonly job: string
      readonly setup: unknown
      /** Module URLs of the plugins to add to the built-in ones. */
      readonly plugins: ReadonlyArray<string>
    }
  | {
      readonly kind: "run"
      readonly session: number
      readonly id: number
      readonly task: string
      readonly input: unknown
    }
  | { readonly kind: "close"; readonly session: number }

export type Reply =
  | { readonly id: number; readonly output: unknown }
  /** A `CupelError`, encoded by its Schema. */
  | { readonly id: number; readonly failure: unknown }
  | { readonly id: number; readonly defect: unknown }

/** A running worker, as the thread that started it sees it. */
export interface Thread extends Port<Request, Reply> {
  onDeath(listener: (reason: string) => void): void
  stop(): void
}
