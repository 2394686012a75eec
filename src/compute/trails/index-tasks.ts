import type { Rows } from "../../basics/rows.ts";
import { folkGraph, folkSimilarities } from "../../trails/folk-graph.ts";
import { linkProbabilities } from "../../trails/hypotheses/link-probabilities.ts";
import type { Navigation } from "../../trails/navigation.ts";
import { pageVectors, standInPages, type PageVectors } from "../../trails/page-vectors.ts";
import type { StateSettings } from "../../trails/settings.ts";
import { StateSpace, type StateIndexes } from "../../trails/state-space.ts";
import { findTrails, type Trails } from "../../trails/trails.ts";
import { userTraits } from "../../trails/user-traits.ts";
import { pagesDemand } from "../memory/demands.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import { defineTask } from "../task.ts";

const HEAVY = { module: import.meta.url, lane: "heavy" } as const;

export interface TrailsInput {
  readonly snapshot: Snapshot;
  readonly trails: Trails;
}

export const findTrailsTask = defineTask({
  ...HEAVY,
  name: "find trails",
  demand: ({ snapshot }) => pagesDemand(snapshot.data),
  run: (input: { snapshot: Snapshot; navigation: Navigation; settings: StateSettings }) =>
    findTrails(folksonomyOf(input.snapshot), input.navigation, input.settings),
});

export const pageVectorsTask = defineTask({
  ...HEAVY,
  name: "page vectors",
  demand: ({ snapshot }) => pagesDemand(snapshot.data),
  run({ snapshot, trails: { states, transitions } }: TrailsInput) {
    const folksonomy = folksonomyOf(snapshot);
    const pages = transitions.link.length > 0 ? states.pages : standInPages(folksonomy);
    return pageVectors(folksonomy, pages, states.minTagUses);
  },
});

export const folkGraphTask = defineTask({
  ...HEAVY,
  name: "folk graph",
  demand: ({ snapshot }) => pagesDemand(snapshot.data),
  run: ({ snapshot, trails }: TrailsInput) =>
    folkGraph(folksonomyOf(snapshot), trails.states.pages),
});

export const folkSimilaritiesTask = defineTask({
  ...HEAVY,
  name: "folk similarities",
  run: ({ graph, vectors }: { graph: Rows; vectors: PageVectors }) =>
    folkSimilarities(graph, vectors),
});

export const userTraitsTask = defineTask({
  ...HEAVY,
  name: "user traits",
  run: ({ snapshot, trails }: TrailsInput) => userTraits(folksonomyOf(snapshot), trails),
});

export const linkProbabilitiesTask = defineTask({
  ...HEAVY,
  name: "link probabilities",
  run(input: TrailsInput & { indexes: StateIndexes; hypothesis: string }) {
    const { snapshot, trails, indexes, hypothesis } = input;
    const space = new StateSpace(folksonomyOf(snapshot), trails.states, indexes);
    return linkProbabilities(space, trails.links, hypothesis);
  },
});
