import type { Prediction } from "../../trails/compare-hypotheses.ts";
import { indexesOf } from "../../trails/hypotheses/compile-hypothesis.ts";
import { conditionsOf, groupsOf, type Expression } from "../../trails/hypotheses/expression.ts";
import { parseHypothesis } from "../../trails/hypotheses/parse-hypothesis.ts";
import type { StateIndex } from "../../trails/state-space.ts";
import { indexTask, linkProbabilitiesTask } from "./index-tasks.ts";
import { joinGroupsTask } from "./subset-tasks.ts";
import type { TrailData } from "./trail-data.ts";

/** Builds the indexes that a hypothesis needs, and from them its probability for each observed link. */
export async function predictionOf(data: TrailData, hypothesis: string): Promise<Prediction> {
  const parsed = parseHypothesis(hypothesis, data.matrixNames);
  const byGroup = await Promise.all(groupsOf(parsed).map((one) => probabilitiesOf(data, one)));
  if (parsed.kind !== "if") return { hypothesis, probabilities: byGroup[0] };
  const joined = await data.cached(
    joinGroupsTask,
    async () => ({
      ...(await data.population(conditionsOf(parsed))),
      conditional: parsed,
      byGroup,
    }),
    JSON.stringify([parsed, data.settings]),
  );
  return { hypothesis, ...joined };
}

function probabilitiesOf(data: TrailData, expression: Expression): Promise<Float64Array> {
  return data.cached(
    linkProbabilitiesTask,
    async () => {
      const indexes = await built(data, indexesOf(expression), expression);
      return { ...data.input, expression, indexes };
    },
    JSON.stringify(expression),
  );
}

export async function stateIndex<Value extends object>(
  data: TrailData,
  { name, needs = [] }: StateIndex<Value>,
  expression?: Expression,
): Promise<Value> {
  const index = await data.cached(
    indexTask,
    async () => ({
      ...data.input,
      name,
      expression,
      indexes: await built(data, needs, expression),
    }),
    name,
  );
  return index as Value;
}

function built(
  data: TrailData,
  indexes: readonly StateIndex[],
  expression: Expression | undefined,
): Promise<[name: string, index: object][]> {
  return Promise.all(
    indexes.map(async (index): Promise<[string, object]> => {
      return [index.name, await stateIndex(data, index, expression)];
    }),
  );
}
