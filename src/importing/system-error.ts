/** Whether the operating system refused something, as opposed to a flaw in what was read. */
export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "syscall" in error;
}
