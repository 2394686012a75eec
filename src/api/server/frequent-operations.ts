import type { DocumentNode } from "graphql";
import { compileQuery, isCompiledQuery, type CompiledQuery } from "graphql-jit";
import { LRUCache } from "lru-cache";
import type { Executor } from "../execution/execute.ts";
import type { Fold, Operation } from "../execution/operation.ts";
import { KEPT_DOCUMENTS } from "./document-store.ts";

/** Compiling takes milliseconds, which only an operation that keeps coming back repays. */
const RUNS_BEFORE_COMPILING = 8;
/** Compiling writes out each use of a fragment, and holds up the event loop meanwhile. */
const MAX_COMPILED_FIELDS = 300;

const FIELD_COUNT: Fold<number> = {
  nothing: 0,
  both: (left, right) => left + right,
  field: (inside) => 1 + inside,
};

interface KnownDocument {
  readonly document: DocumentNode;
  /** By operation's name. */
  readonly operations: Map<string | undefined, { runs: number; compiled?: CompiledQuery }>;
}

/** The valid documents that clients have sent lately. Queries that keep coming are compiled. */
export class FrequentOperations {
  private readonly documents = new LRUCache<string, KnownDocument>({
    ...KEPT_DOCUMENTS,
    sizeCalculation: (_, source) => source.length,
  });

  documentOf(source: string): DocumentNode | undefined {
    return this.documents.get(source)?.document;
  }

  /** Counts a run of an operation of `source`, and gives its compiled form if there is one for it. */
  noteRun(source: string, operation: Operation): Executor | undefined {
    let known = this.documents.get(source);
    if (!known) {
      known = { document: operation.document, operations: new Map() };
      this.documents.set(source, known);
    }
    const name = operation.node.name?.value;
    let entry = known.operations.get(name);
    if (!entry) known.operations.set(name, (entry = { runs: 0 }));
    if (++entry.runs === RUNS_BEFORE_COMPILING) entry.compiled = compile(source, operation);
    const { compiled } = entry;
    return compiled && ((context) => compiled.query(undefined, context, operation.givenVariables));
  }
}

function compile(source: string, operation: Operation): CompiledQuery | undefined {
  // graphql-jit keeps aliases and variables in plain objects, where this name sets the prototype.
  if (operation.kind !== "query" || source.includes("__proto__")) return undefined;
  if (operation.fold(FIELD_COUNT, true) > MAX_COMPILED_FIELDS) return undefined;
  const { schema, document, node } = operation;
  const compiled = compileQuery(schema, document, node.name?.value);
  return isCompiledQuery(compiled) ? compiled : undefined;
}
