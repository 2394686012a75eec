// Tasks whose results serve many questions: the trails, their indexes, and what hypotheses predict.
import { indexesOf } from "../../trails/hypotheses/compile-hypothesis.ts";
import type { Expression } from "../../trails/hypotheses/expression.ts";
import { linkProbabilities } from "../../trails/hypotheses/link-probabilities.ts";
import { suggestHypotheses } from "../../trails/hypotheses/suggest-hypotheses.ts";
import type { Navigation } from "../../trails/navigation.ts";
import { PageAttribute, TEXT } from "../../trails/page-attributes.ts";
import { pageVectors, standInPages } from "../../trails/page-vectors.ts";
import { selectPages, sortPages } from "../../trails/pages.ts";
import type { StateSettings } from "../../trails/settings.ts";
import { StateSpace, TAG_VECTORS } from "../../trails/state-space.ts";
import { textVectors } from "../../trails/texts/text-vectors.ts";
import { findTrails, type Trails } from "../../trails/trails.ts";
import { userTraits } from "../../trails/user-traits.ts";
import { pagesMemory } from "../memory/estimates.ts";
import type { MemoryEstimate } from "../memory/memory-budget.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import { defineTask } from "../task.ts";

const HEAVY = { module: import.meta.url, lane: "heavy" } as const;

/** What `findTrails` needs for each request, with its temporary columns. */
const BYTES_PER_REQUEST = 90;

export interface TrailsInput {
  readonly snapshot: Snapshot;
  readonly trails: Trails;
}

/** The trails with those of their indexes that have been built already. */
interface IndexedInput extends TrailsInput {
  readonly indexes: [name: string, index: object][];
}

function spaceOf({ snapshot, trails, indexes }: IndexedInput): StateSpace {
  return new StateSpace(folksonomyOf(snapshot), trails.states, indexes);
}

function pagesMemoryPlus({ data }: Snapshot, bytes: number): MemoryEstimate {
  const estimate = pagesMemory(data, "states");
  return { ...estimate, bytes: estimate.bytes + bytes };
}

export const findTrailsTask = defineTask({
  ...HEAVY,
  name: "find trails",
  memory: ({ snapshot, navigation }) =>
    pagesMemoryPlus(snapshot, BYTES_PER_REQUEST * navigation.requests.count.length),
  run: (input: { snapshot: Snapshot; navigation: Navigation; settings: StateSettings }) =>
    findTrails(folksonomyOf(input.snapshot), input.navigation, input.settings),
});

/** A `StateIndex` holds a function and cannot be sent, so the thread finds it again by its name. */
export const indexTask = defineTask({
  ...HEAVY,
  name: "an index of the states",
  memory: ({ snapshot, trails }) =>
    pagesMemoryPlus(snapshot, 2 * trails.states.attributes.values.bytes.length),
  run(input: IndexedInput & { name: string; expression?: Expression }) {
    const known = [TAG_VECTORS, ...(input.expression ? indexesOf(input.expression) : [])];
    return known.find(({ name }) => name === input.name)!.build(spaceOf(input));
  },
});

export const linkProbabilitiesTask = defineTask({
  ...HEAVY,
  name: "link probabilities",
  run: (input: IndexedInput & { expression: Expression }) =>
    linkProbabilities(spaceOf(input), input.trails.links, input.expression),
});

export const standInVectorsTask = defineTask({
  ...HEAVY,
  name: "page vectors",
  memory: ({ snapshot }) => pagesMemory(snapshot.data, "all"),
  run({ snapshot, trails }: TrailsInput) {
    const folksonomy = folksonomyOf(snapshot);
    return pageVectors(folksonomy, standInPages(folksonomy), trails.states.minTagUses);
  },
});

/** Makes a vector for every page that has a text, whether or not it is a state. */
export const textVectorsTask = defineTask({
  ...HEAVY,
  name: "text vectors",
  memory: ({ pageAttributes }) => ({
    work: "Indexing the texts",
    bytes: 2 * pageAttributes.values.bytes.length,
  }),
  run({ pages, pageAttributes }: Pick<Navigation, "pages" | "pageAttributes">) {
    const text = new PageAttribute(pageAttributes, TEXT);
    const chosen = sortPages(pages, text.pages());
    return textVectors(text, selectPages(pages, chosen), chosen);
  },
});

export const userTraitsTask = defineTask({
  ...HEAVY,
  name: "user traits",
  run: ({ snapshot, trails }: TrailsInput) => userTraits(folksonomyOf(snapshot), trails),
});

export const suggestionsTask = defineTask({
  ...HEAVY,
  name: "suggested hypotheses",
  run: ({ trails }: TrailsInput) => suggestHypotheses(trails.states),
});

export const trailsFingerprintTask = defineTask({
  ...HEAVY,
  name: "fingerprint of trails",
  async run({ snapshot, navigation }: { snapshot: Snapshot; navigation: Navigation }) {
    const { navigationFingerprint } =
      await import("../../reports/trails/navigation-fingerprint.ts");
    return { fingerprint: navigationFingerprint(folksonomyOf(snapshot), navigation) };
  },
});
