/** In V8 a slice of 13 or more characters keeps alive the whole chunk of the file it was cut from. */
export function detached(text: string): string {
  return text.length < 13 ? text : Buffer.from(text).toString();
}
