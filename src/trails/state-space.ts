import type { Rows } from "../basics/rows.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { folkGraph } from "./folk-graph.ts";
import { pageVectors, type PageVectors } from "./page-vectors.ts";
import type { States } from "./states.ts";

/** An index of the states, which can take seconds to build and then serves every hypothesis. */
export interface StateIndex<Value extends object = object> {
  /** Its name in the cache and in a job's progress. */
  readonly name: string;
  /** The other indexes that `build` asks for. */
  readonly needs?: readonly StateIndex[];
  build(space: StateSpace): Value;
}

export const TAG_VECTORS: StateIndex<PageVectors> = {
  name: "page vectors",
  build: ({ folksonomy, states }) => pageVectors(folksonomy, states.pages, states.minTagUses),
};

export const FOLK_GRAPH: StateIndex<Rows> = {
  name: "folk graph",
  build: ({ folksonomy, states }) => folkGraph(folksonomy, states.pages),
};

/** The states with their indexes, each of which is built when it is first needed, unless given. */
export class StateSpace {
  readonly folksonomy: Folksonomy;
  readonly states: States;
  /** m, the number of states. */
  readonly size: number;
  private readonly indexes: Map<string, object>;

  constructor(folksonomy: Folksonomy, states: States, indexes: Iterable<[string, object]> = []) {
    this.folksonomy = folksonomy;
    this.states = states;
    this.size = states.pages.type.length;
    this.indexes = new Map(indexes);
  }

  index<Value extends object>(index: StateIndex<Value>): Value {
    if (!this.indexes.has(index.name)) this.indexes.set(index.name, index.build(this));
    return this.indexes.get(index.name) as Value;
  }

  get vectors(): PageVectors {
    return this.index(TAG_VECTORS);
  }
}
