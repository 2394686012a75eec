import { GraphQLError, type DocumentNode, type ExecutionResult } from "graphql";
import { compileQuery, isCompiledQuery } from "graphql-jit";
import { LRUCache } from "lru-cache";
import type { Context } from "../context.ts";
import type { Fold, Operation, Variables } from "../limits/operation.ts";
import { KEPT_DOCUMENTS } from "./document-store.ts";

/** Compiling takes milliseconds, which only an operation that keeps coming back repays. */
const RUNS_BEFORE_COMPILING = 8;
/** Compiling writes out each use of a fragment, and holds up the event loop meanwhile. */
const MAX_COMPILED_FIELDS = 300;

const FIELD_COUNT: Fold<number> = {
  nothing: 0,
  both: (left, right) => left + right,
  field: ({ inside }) => 1 + inside,
};

export interface CompiledOperation {
  readonly document: DocumentNode;
  /** Nothing if the variables are wrong. Nothing has run then, and graphql-js can say why. */
  run(
    context: Context,
    variables: Variables | null | undefined,
  ): Promise<ExecutionResult | undefined>;
}

type Name = string | null | undefined;

/** The valid operations that clients have sent lately. Those that keep coming are compiled. */
export class FrequentOperations {
  private readonly documents = new LRUCache<
    string,
    Map<Name, { runs: number; compiled?: CompiledOperation }>
  >({
    ...KEPT_DOCUMENTS,
    sizeCalculation: (_, source) => source.length,
  });

  compiled(source: string, name: Name): CompiledOperation | undefined {
    return this.documents.get(source)?.get(name ?? undefined)?.compiled;
  }

  /** `operation` must be the one that `name` selects in `source`. */
  noteRun(source: string, name: Name, operation: Operation): CompiledOperation | undefined {
    if (!this.documents.has(source)) this.documents.set(source, new Map());
    const operations = this.documents.get(source);
    const entry = operations?.get(name ?? undefined) ?? { runs: 0 };
    operations?.set(name ?? undefined, entry);
    if (++entry.runs === RUNS_BEFORE_COMPILING) entry.compiled = compile(operation);
    return entry.compiled;
  }
}

function compile(operation: Operation): CompiledOperation | undefined {
  if (operation.fold(FIELD_COUNT) > MAX_COMPILED_FIELDS) return undefined;
  const { schema, document, node } = operation;
  const compiled = compileQuery(schema, document, node.name?.value);
  if (!isCompiledQuery(compiled)) return undefined;
  return {
    document,
    async run(context, variables) {
      const result = await compiled.query(undefined, context, variables ?? {});
      return result.data === undefined ? undefined : withGraphQLErrors(result);
    },
  };
}

/** graphql-jit's errors only look like GraphQLError, and lack the `toJSON` that Apollo calls. */
function withGraphQLErrors(result: ExecutionResult): ExecutionResult {
  if (!result.errors) return result;
  const errors = result.errors.map(({ message, path, locations, originalError, extensions }) =>
    Object.assign(new GraphQLError(message, { path, originalError, extensions }), { locations }),
  );
  return { ...result, errors };
}
