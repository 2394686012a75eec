import { ColumnBuilder } from "../../../basics/column-builder.ts";
import { Numbering } from "../../../basics/off-heap/numbering.ts";
import { row, rowLength, transpose, type Rows } from "../../../basics/rows.ts";
import { shared } from "../../../basics/shared-arrays.ts";
import { PageAttribute } from "../../page-attributes.ts";
import { NONE } from "../../pages.ts";
import type { StateIndex } from "../../state-space.ts";
import type { BasicBelief } from "../belief.ts";
import type { HypothesisKind } from "../hypothesis-kind.ts";
import { ifNoAttribute } from "../obstacles.ts";
import { attributesLike } from "../state-attributes.ts";

/** b(i, j) = 1 if they have a value of the attribute in common */
export const same: HypothesisKind = {
  name: "same",
  takes: "attribute",
  describe: (name) => [`Same ${name}`, `Visitors go to pages with the same ${name}.`],
  obstacle: ifNoAttribute,
  suggests: (states) => attributesLike(states, "labels"),
  indexes: ({ argument }) => [labelsOf(argument)],
  belief: (space, { argument }) => sharedLabelBelief(space.index(labelsOf(argument))),
};

/** An attribute's distinct values, numbered. */
interface Labels {
  readonly byState: Rows;
  readonly statesByLabel: Rows;
  /** For each state: a number for its set of labels, or `NONE` if that is empty. */
  readonly classOf: Int32Array;
}

function labelsOf(name: string): StateIndex<Labels> {
  return {
    name: `labels of ${name}`,
    build({ states: { attributes, pageOfState }, size }) {
      const attribute = new PageAttribute(attributes, name);
      const [labels, sets] = [new Numbering(), new Numbering()];
      const [offsets, classOf] = [shared(Int32Array, size + 1), shared(Int32Array, size)];
      const values = new ColumnBuilder(Int32Array);
      pageOfState.forEach((page, state) => {
        const own = attribute.valuesOf(page).map((value) => labels.add(value));
        for (const label of own.sort((left, right) => left - right)) values.push(label);
        offsets[state + 1] = values.length;
        classOf[state] = own.length === 0 ? NONE : sets.add(own.join());
      });
      const byState = { offsets, values: values.toShared() };
      return { byState, statesByLabel: transpose(byState, labels.size), classOf };
    },
  };
}

function sharedLabelBelief({ byState, statesByLabel, classOf }: Labels): BasicBelief {
  const { offsets, values: labels } = byState;
  // Each label is marked with the latest source that has it.
  const markOfLabel = new Int32Array(statesByLabel.offsets.length).fill(NONE);
  let marked = NONE;
  const [union, isInUnion] = [new Int32Array(classOf.length), new Uint8Array(classOf.length)];
  return {
    kind: "basic",
    shape: { name: "classes", classOf },
    at(source, target) {
      if (source !== marked) {
        marked = source;
        for (let at = offsets[source]; at < offsets[source + 1]; at++)
          markOfLabel[labels[at]] = source;
      }
      for (let at = offsets[target]; at < offsets[target + 1]; at++) {
        if (markOfLabel[labels[at]] === source) return 1;
      }
      return 0;
    },
    targets(source) {
      if (rowLength(byState, source) === 1) return row(statesByLabel, labels[offsets[source]]);
      let size = 0;
      for (const label of row(byState, source)) {
        for (const state of row(statesByLabel, label)) {
          if (isInUnion[state] === 0) union[size++] = state;
          isInUnion[state] = 1;
        }
      }
      for (let index = 0; index < size; index++) isInUnion[union[index]] = 0;
      return union.slice(0, size);
    },
    reach(source) {
      let states = 0;
      for (let at = offsets[source]; at < offsets[source + 1]; at++) {
        states += rowLength(statesByLabel, labels[at]);
      }
      return states;
    },
    ceiling: () => 1,
  };
}
