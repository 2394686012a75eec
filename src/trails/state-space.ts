import type { Rows } from "../basics/rows.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { folkGraph, folkSimilarities } from "./folk-graph.ts";
import { pageVectors, type PageVectors } from "./page-vectors.ts";
import type { States } from "./trails.ts";

/** What takes seconds to derive from the posts, and then serves every hypothesis. */
export interface StateIndexes {
  vectors?: PageVectors;
  folkGraph?: Rows;
  folkSimilarities?: Float64Array;
}

/** The states with their indexes, each of which is built when it is first needed, unless given. */
export class StateSpace {
  readonly folksonomy: Folksonomy;
  readonly states: States;
  /** m, the number of states. */
  readonly size: number;
  private readonly indexes: StateIndexes;

  constructor(folksonomy: Folksonomy, states: States, indexes: StateIndexes = {}) {
    this.folksonomy = folksonomy;
    this.states = states;
    this.size = states.pages.type.length;
    this.indexes = { ...indexes };
  }

  get vectors(): PageVectors {
    const { pages, minTagUses } = this.states;
    return (this.indexes.vectors ??= pageVectors(this.folksonomy, pages, minTagUses));
  }

  get folkGraph(): Rows {
    return (this.indexes.folkGraph ??= folkGraph(this.folksonomy, this.states.pages));
  }

  get folkSimilarities(): Float64Array {
    return (this.indexes.folkSimilarities ??= folkSimilarities(this.folkGraph, this.vectors));
  }
}
