/** PostgreSQL fails on any other text where it expects a uuid, rather than finding nothing. */
export function isUuid(text: string): boolean {
  return /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(text);
}
