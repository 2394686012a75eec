/** Stable names that clients may branch on. The API sends them as `extensions.code`. */
export type ErrorCode =
  | "BAD_USER_INPUT"
  | "BAD_FILE"
  | "NOT_FOUND"
  | "CONFLICT"
  | "INSUFFICIENT_DATA"
  | "LIMIT_EXCEEDED"
  | "UNAUTHENTICATED"
  | "FORBIDDEN"
  | "CANCELLED"
  | "ANSWER_LOST"
  | "UNAVAILABLE";

/** A failure whose message is written for the user. Any other error is a bug, which clients do not see. */
export class FolkscopeError extends Error {
  override readonly name = "FolkscopeError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
