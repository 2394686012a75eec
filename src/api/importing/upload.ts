import { GraphQLError, valueFromASTUntyped } from "graphql";
import type { Input } from "../../importing/find-files.ts";
import { scalar } from "../scalars.ts";

/** A file on this machine. JSON cannot make one, so no client can have the server read its disk. */
export class LocalFile {
  readonly input: Input;

  constructor(input: Input) {
    this.input = input;
  }
}

function parseUpload(value: unknown): Input {
  if (value instanceof LocalFile) return value.input;
  const { name, text } = (value ?? {}) as Record<string, unknown>;
  if (typeof name === "string" && name !== "" && typeof text === "string" && text.isWellFormed()) {
    return { name, text };
  }
  throw new GraphQLError('A file is written as {name: "posts.csv", text: "…"}, in valid Unicode.', {
    extensions: { code: "BAD_USER_INPUT" },
  });
}

export const Upload = scalar<Input, never>({
  parseValue: parseUpload,
  parseLiteral: (node, variables) => parseUpload(valueFromASTUntyped(node, variables)),
});
