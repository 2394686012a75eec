import { GraphQLError, Lexer, Source, TokenKind, type Token } from "graphql";
import { LIMITS, pastLimit } from "./limits.ts";

const OPENING = new Set([TokenKind.BRACE_L, TokenKind.BRACKET_L, TokenKind.PAREN_L]);
const CLOSING = new Set([TokenKind.BRACE_R, TokenKind.BRACKET_R, TokenKind.PAREN_R]);

/**
 * Refuses a document by its tokens alone, because the parser recurses as deep as the nesting goes,
 * and validation compares each pair of fields of the same name, arguments and all.
 */
export function checkDocumentSize(source: string): void {
  const lexer = new Lexer(new Source(source));
  const repeats = new Map<string, number>();
  let [tokens, selections, aliases, nesting, parentheses] = [0, 0, 0, 0, 0];
  for (let token = next(lexer); token; token = next(lexer)) {
    const { kind } = token;
    if (++tokens > LIMITS.tokens)
      throw pastLimit("The number of tokens", LIMITS.tokens, "Pass long lists as variables.");
    if (OPENING.has(kind) && ++nesting > LIMITS.nesting)
      throw pastLimit("The nesting of brackets", LIMITS.nesting);
    if (CLOSING.has(kind)) nesting--;
    if (kind === TokenKind.PAREN_R) parentheses--;
    if (kind === TokenKind.PAREN_L && parentheses++ === 0) {
      const name = responseName(lexer.lastToken);
      repeats.set(name, (repeats.get(name) ?? 0) + 1);
      if ((repeats.get(name) as number) > LIMITS.repeatsOfField) {
        throw pastLimit(
          `The number of fields named "${name}" with arguments`,
          LIMITS.repeatsOfField,
        );
      }
    }
    if (parentheses > 0) continue;
    if (kind === TokenKind.NAME && ++selections > LIMITS.selections)
      throw pastLimit("The number of selections", LIMITS.selections);
    if (kind === TokenKind.COLON && ++aliases > LIMITS.aliases)
      throw pastLimit("The number of aliases", LIMITS.aliases);
  }
}

/** Coercing a value, however short, takes as long as reading this many characters. */
const MIN_VALUE_BYTES = 16;
/** Each field that an input type has is looked for, also in an empty object. */
const OBJECT_BYTES = 256;

/** The size of variables or arguments. Deep ones are refused, since coercing them recurses. */
export function inputBytes(value: unknown, nesting: number = 0): number {
  if (typeof value === "string") return Math.max(MIN_VALUE_BYTES, value.length);
  if (typeof value !== "object" || value === null) return MIN_VALUE_BYTES;
  if (nesting > LIMITS.nesting) throw pastLimit("The nesting of a variable", LIMITS.nesting);
  let bytes = Array.isArray(value) ? MIN_VALUE_BYTES : OBJECT_BYTES;
  for (const part of Array.isArray(value) ? value : Object.values(value))
    bytes += inputBytes(part, nesting + 1);
  return bytes;
}

/** A directive such as `@include(…)` may be repeated freely, so each counts as a name of its own. */
function responseName(name: Token): string {
  if (name.prev?.kind === TokenKind.AT) return `@${name.start}`;
  return name.prev?.kind === TokenKind.COLON ? (name.prev.prev?.value ?? "") : name.value;
}

/** A syntax error is left for the parser, which stops at the same place and words it better. */
function next(lexer: Lexer): Token | undefined {
  try {
    const token = lexer.advance();
    return token.kind === TokenKind.EOF ? undefined : token;
  } catch (error) {
    if (error instanceof GraphQLError) return undefined;
    throw error;
  }
}
