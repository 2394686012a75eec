import { answerQuery } from "../../src/recommenders/answer-query.ts";
import { Recommender } from "../../src/recommenders/recommender.ts";

/** Trains an algorithm, and gives a function that asks it by names. */
export function trained(algorithm, folksonomy, settings = {}) {
  const recommender = Recommender.train(algorithm, folksonomy, settings);
  return (query) => answerQuery(folksonomy, recommender, { time: 1e7, ...query });
}

export const namesOf = (list) => list.map(({ name }) => name);
export const scoresOf = (list) => list.map(({ name, score }) => [name, score]);
