import type { ByteSource, CupelError } from "@cupel/schema"
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Registry } from "./registry.ts"

/** A file to write. Large ones come in pieces, so that they are never held whole. */
export type Content = string | Uint8Array | Iterable<string | Uint8Array>

export interface FolderOptions {
  /** The command whose results these are. One command never replaces or removes another's. */
  readonly command?: string | undefined
  /**
   * For what a failed run leaves to look at: the sub-folder it goes in if the folder holds results of a run
   * that succeeded, which then stay as they are.
   */
  readonly aside?: string | undefined
}

/** Where inputs come from and outputs go: a disk, or a browser's memory. */
export class Files extends Context.Service<
  Files,
  {
    /** The file counts as an input, which is never replaced, unless `output` says that it is an earlier output. */
    open(
      path: string,
      options?: { readonly output?: boolean },
    ): Effect.Effect<ByteSource, CupelError, Scope.Scope>
    exists(path: string): Effect.Effect<boolean>
    /** `path`, as seen from the folder that holds the file `from`. */
    resolve(from: string, path: string): string
    /** The inverse of `resolve`, with forward slashes. A host without folders leaves it out. */
    relative?(from: string, path: string): string
    /** Something cloneable with which {@link JobHost.open} opens the file in a worker. */
    share(path: string): unknown
    /**
     * The file appears whole or not at all. An existing file is replaced only if it is no input, and is an
     * earlier output: its first bytes match `earlier` or, without that, it has the same first line.
     */
    writeFile(path: string, content: Content, earlier?: RegExp): Effect.Effect<void, CupelError>
    /**
     * Replaces the command's earlier outputs in the folder, all or none, and leaves every other file alone.
     * Gives the folder that holds the files.
     */
    writeFolder(
      path: string,
      files: Readonly<Record<string, Content>>,
      options?: FolderOptions,
    ): Effect.Effect<string, CupelError>
    /** Fails now, before a long run, if `writeFile` would. */
    checkFile(path: string, earlier: RegExp): Effect.Effect<void, CupelError>
    /** The same for `writeFolder`, and files with these names. */
    checkFolder(
      path: string,
      names: ReadonlyArray<string>,
      options?: FolderOptions,
    ): Effect.Effect<void, CupelError>
  }
>()("@cupel/plugin/Files") {}

/** What a job can reach from any thread. */
export interface JobHost {
  readonly registry: Registry
  /** Opens what {@link Files} shared. It is closed when the job ends. */
  open(shared: unknown): Promise<ByteSource>
}

export type Tasks = Record<string, (input: never) => unknown>

/**
 * Work for threads. `open` runs once in each thread that takes part, and returns the tasks that the thread
 * can then do. The setup, and every input and output, must be cloneable. A task may throw a `CupelError`.
 */
export interface Job<Setup, T extends Tasks> {
  readonly name: string
  open(setup: Setup, host: JobHost): T | Promise<T>
}

export const defineJob = <Setup, T extends Tasks>(job: Job<Setup, T>): Job<Setup, T> => job

type Output<T extends Tasks, Name extends keyof T> = Awaited<ReturnType<T[Name]>>

/** The threads that have a job. Which of them gets an input varies, so outputs must not depend on it. */
export interface Team<T extends Tasks> {
  /** Runs a task on each input, and gives the outputs in the same order. */
  map<Name extends keyof T & string>(
    task: Name,
    inputs: ReadonlyArray<Parameters<T[Name]>[0]>,
    onDone?: (finished: number) => void,
  ): Effect.Effect<Array<Output<T, Name>>, CupelError>
  /** The same, but hands each output to `use`, in order, and keeps none. */
  forEach<Name extends keyof T & string>(
    task: Name,
    inputs: ReadonlyArray<Parameters<T[Name]>[0]>,
    use: (output: Output<T, Name>, index: number) => void,
  ): Effect.Effect<void, CupelError>
}

export interface JobOptions {
  /** The registry that the job will see; the built-ins by default. */
  readonly registry?: Registry
  /** Stay in the calling thread, for work too small to repay a worker's start. */
  readonly inline?: boolean
  /** About how much memory each thread will need, so that no more are used than the machine has room for. */
  readonly bytes?: number
}

export class Workers extends Context.Service<
  Workers,
  {
    readonly threads: number
    /** Starts the threads now, so that they are ready when a job comes. */
    readonly warm: Effect.Effect<void>
    start<Setup, T extends Tasks>(
      job: Job<Setup, T>,
      setup: Setup,
      options?: JobOptions,
    ): Effect.Effect<Team<T>, CupelError, Scope.Scope>
  }
>()("@cupel/plugin/Workers") {}

export interface ProgressUpdate {
  readonly stage: string
  /** How much of the stage is done, from 0 to 1. It may fall when more work turns out to be needed. */
  readonly fraction: number
}

/** Hears how a run is going. By default nobody does. */
export const Progress = Context.Reference<(update: ProgressUpdate) => void>("@cupel/plugin/Progress", {
  defaultValue: () => () => {},
})

/** What a use case needs from the place where it runs. */
export type Host = Files | Workers
