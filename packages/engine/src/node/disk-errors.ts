import { HostError, inputError } from "@cupel/schema"

const UNUSABLE: Readonly<Record<string, readonly [cause: string, remedy: string]>> = {
  ENOENT: ["There is no such file.", "Check the path."],
  ENOTDIR: ["Part of its path is a file, not a folder.", "Check the path."],
  EEXIST: ["Part of its path is a file, not a folder.", "Check the path."],
  EISDIR: ["It is a folder, not a file.", "Give the path of a file."],
  EACCES: ["Permission is denied.", "Check the permissions of the file and its folder."],
  EPERM: ["Permission is denied.", "Close any program that has it open, and check its permissions."],
  EBUSY: ["Another program is using it.", "Close it there, and run again."],
  EROFS: ["Its disk is read-only.", "Choose another place."],
  ELOOP: ["Its links go round in a circle.", "Check the path."],
  ENAMETOOLONG: ["Its name is too long.", "Check the path."],
  ERR_INVALID_ARG_VALUE: ["It is not a possible path.", "Check the path."],
}

const FULL: Readonly<Record<string, string>> = {
  ENOSPC: "The disk is full",
  EDQUOT: "Your disk quota is used up",
  EFBIG: "The limit on a file's size was reached",
}

/** The user's account of what the system said about `file`. Any other error comes back as it is. */
const diskError = (file: string, thrown: unknown): unknown => {
  const { code = "", syscall } = (thrown ?? {}) as NodeJS.ErrnoException
  const unusable = UNUSABLE[code]
  if (unusable) return inputError({ file, cause: unusable[0], remedy: unusable[1] })
  if (FULL[code])
    return new HostError({
      reason: `${FULL[code]}, so ${file} was not written. Earlier results are as they were. Make room, and run again.`,
    })
  return syscall
    ? new HostError({ reason: `${file}: the system could not ${syscall} it (${code}).` })
    : thrown
}

export const onDisk = async <A>(file: string, action: () => A | Promise<A>): Promise<A> => {
  try {
    return await action()
  } catch (thrown) {
    throw diskError(file, thrown)
  }
}
