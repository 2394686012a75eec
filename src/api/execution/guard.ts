import type { FieldNode, GraphQLNamedType, GraphQLResolveInfo } from "graphql";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Context } from "../context.ts";
import { AnswerSize } from "./answer-size.ts";
import type { Field, FieldCall, Values } from "./field-call.ts";
import type { Operation } from "./operation.ts";
import { Pacer } from "./pacer.ts";
import { returnController, takeController } from "./run-signal.ts";
import { Selections } from "./selection.ts";

/** An error, with its stack and its place in the answer, costs about as much as this many values. */
const VALUES_PER_ERROR = 50;
/** Reading this much of an argument costs about as much as one value. */
const BYTES_PER_VALUE = 16;
const SMALL_ARGUMENT_BYTES = 1024;

export type Resolver = (
  source: unknown,
  args: Values,
  context: GuardedContext,
  info: GraphQLResolveInfo,
) => unknown;

/** A field of the schema with its own resolver. */
export interface GuardedField {
  readonly field: Field;
  readonly resolve: Resolver;
  /** The type of its objects. Absent for a leaf. */
  readonly objectType: GraphQLNamedType | undefined;
  readonly isList: boolean;
  /** For a field with no arguments, which is called in only one way. */
  readonly onlyCall: FieldCall | undefined;
}

export interface GuardedContext extends Context {
  readonly guard: Guard;
}

/**
 * Stands between an executor and the resolvers for one run of an operation. It checks the arguments
 * that each resolver gets, and counts what each returns before the executor looks inside.
 */
export class Guard {
  readonly context: GuardedContext;
  /** Whether a field below the root has waited, so that the data may have changed meanwhile. */
  hasWaited = false;
  hasMetError = false;
  private readonly operation: Operation;
  private readonly callersSignal: AbortSignal;
  /** Aborting this only asks the resolvers to stop, so a write that is already committing still answers. */
  private readonly controller: AbortController;
  private readonly selections: Selections;
  private readonly size: AnswerSize | undefined;
  private readonly pacer = new Pacer(() => this.mayGoOn());
  private readonly onStop: (reason: unknown) => void;
  private isStopped = false;

  /**
   * After `onStop`, resolvers never settle, so the executor and its partial answer are
   * garbage-collected.
   */
  constructor(context: Context, operation: Operation, onStop: (reason: unknown) => void) {
    this.callersSignal = context.signal;
    this.controller = takeController(context.signal);
    const { signal } = this.controller;
    const share = context.client && { client: context.client.name };
    // Written out, since spreading an object into one with more fields takes microseconds.
    const { workers, cache, reportFault, background, shards, progress, scopes, client } = context;
    const database = context.database.for({ share });
    this.context = {
      database,
      workers,
      cache,
      reportFault,
      background,
      shards,
      progress,
      scopes,
      client,
      share,
      signal,
      kept: undefined,
      guard: this,
    } satisfies Record<keyof GuardedContext, unknown>;
    this.operation = operation;
    this.selections = new Selections(operation);
    this.size = context.client && new AnswerSize(context.client);
    this.onStop = onStop;
  }

  stop(reason: unknown): void {
    this.isStopped = true;
    this.controller.abort(reason);
    this.onStop(reason);
  }

  /** An executor that meets an error answers while other fields may still be at work. */
  finish(hasErrors: boolean): void {
    this.size?.release(!this.isStopped);
    this.isStopped = true;
    if (hasErrors)
      this.controller.abort(new FolkscopeError("CANCELLED", "The operation has ended."));
    else returnController(this.callersSignal, this.controller);
  }

  resolve(guarded: GuardedField, source: unknown, info: GraphQLResolveInfo): unknown {
    if (this.isStopped) return forever();
    const call = guarded.onlyCall ?? this.operation.callOf(guarded.field, info.fieldNodes[0]);
    call.check(this.context);
    // The length of a list is known only after the call, and one post can have a thousand tags.
    const mayBeCostly = guarded.isList || call.bytes > SMALL_ARGUMENT_BYTES;
    if (mayBeCostly && this.size && this.pacer.isSpent)
      return this.pacer.defer(() => this.call(guarded, call, source, info));
    return this.call(guarded, call, source, info);
  }

  private call(
    guarded: GuardedField,
    { args, bytes }: FieldCall,
    source: unknown,
    info: GraphQLResolveInfo,
  ): unknown {
    this.pacer.spend(bytes > SMALL_ARGUMENT_BYTES ? bytes / BYTES_PER_VALUE : 1);
    let result: unknown;
    try {
      result = guarded.resolve(source, args, this.context, info);
    } catch (error) {
      return this.failed(error);
    }
    if (result instanceof Promise && info.path.prev) this.hasWaited = true;
    return this.size ? this.counted(result, guarded, guarded.isList, info.fieldNodes) : result;
  }

  /** The same value, or a promise of it where it has to wait for its turn. */
  private counted(
    value: unknown,
    guarded: GuardedField,
    isList: boolean,
    nodes: readonly FieldNode[],
  ): unknown {
    if (this.isStopped) return forever();
    if (value == null) return value;
    if (value instanceof Promise) {
      this.pacer.noteWaiting();
      return value.then(
        (result) => (this.pacer.noteSettled(), this.counted(result, guarded, isList, nodes)),
        (error: unknown) => (this.pacer.noteSettled(), this.failed(error)),
      );
    }
    if (isList) {
      const items = Array.isArray(value) ? value : Array.from(value as Iterable<unknown>);
      if (!this.grow(items.length, 4 * items.length)) return forever();
      const paced = items.map((item) => this.counted(item, guarded, false, nodes));
      return this.isStopped ? forever() : paced;
    }
    let work = 0;
    if (value instanceof Error) this.grow((work = VALUES_PER_ERROR), value.message.length);
    else if (guarded.objectType) work = this.countObject(value, guarded.objectType, nodes);
    else if (typeof value !== "number") this.grow(0, leafBytes(value));
    if (this.isStopped) return forever();
    if (work > 0 && this.pacer.isSpent)
      return this.pacer.defer(() => (this.pacer.spend(work), value));
    this.pacer.spend(work);
    return value;
  }

  /**
   * Adds an object's selected fields to the answer's size, and returns the work that reading them
   * takes.
   */
  private countObject(
    object: unknown,
    type: GraphQLNamedType,
    nodes: readonly FieldNode[],
  ): number {
    const selection = this.selections.of(object, type, nodes);
    let { bytes } = selection;
    let work = 1 + selection.fields + selection.literalBytes / BYTES_PER_VALUE;
    for (const inner of selection.unguarded) {
      const value = (object as Values)[inner.name];
      if (value == null || this.isStopped) continue;
      if (inner.type) work += this.countObject(value, inner.type, inner.nodes);
      else bytes += leafBytes(value);
    }
    this.grow(selection.fields, bytes);
    return work;
  }

  private failed(error: unknown): Promise<never> {
    this.hasMetError = true;
    if (this.grow(VALUES_PER_ERROR, (error as Error | undefined)?.message?.length ?? 0))
      throw error;
    return forever();
  }

  private grow(values: number, bytes: number): boolean {
    const refusal = !this.isStopped && this.size?.add(values, bytes);
    if (refusal) this.stop(refusal);
    return !this.isStopped;
  }

  private mayGoOn(): boolean {
    const { signal } = this.controller;
    if (signal.aborted && !this.isStopped) this.stop(signal.reason);
    return !this.isStopped;
  }
}

function leafBytes(value: unknown): number {
  if (typeof value === "string") return value.length;
  return typeof value === "object" && !(value instanceof Date) ? JSON.stringify(value).length : 0;
}

/** A promise that never settles. A shared one would keep everything that waits for it in memory. */
function forever(): Promise<never> {
  return new Promise(() => {});
}
