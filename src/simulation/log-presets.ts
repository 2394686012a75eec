import { refuse } from "../basics/refuse.ts";

export interface LogSimulation {
  readonly transitions: number;
  /** The most pages to visit. A small folksonomy, or a short log, has fewer. */
  readonly states: number;
  /** The expression whose φ the visitors follow. */
  readonly hypothesis: string;
  /**
   * How strongly a page's earlier clicks attract later ones: each weighs this much beside φ, which
   * weighs 1. At 0, every click is drawn from φ alone.
   */
  readonly habit: number;
  readonly seed: number;
}

const STAY_OR_FOLLOW_LINKS = "0.6*user*tfidf + 0.4*folk";

export const LOG_PRESETS = {
  demo: { transitions: 6_000, states: 900, hypothesis: STAY_OR_FOLLOW_LINKS, habit: 0.05, seed: 1 },
  /** The states and transitions of Niebler et al. (2016), with about as many distinct links. */
  folktrails: {
    transitions: 327_060,
    states: 103_415,
    hypothesis: STAY_OR_FOLLOW_LINKS,
    habit: 0.56,
    seed: 1,
  },
} as const satisfies Record<string, LogSimulation>;

export function checkLogSimulation(simulation: LogSimulation): void {
  for (const name of ["transitions", "states"] as const) {
    const count = simulation[name];
    if (Number.isInteger(count) && count >= 1) continue;
    refuse(`A simulated log needs a whole number of ${name} from 1 up, not ${count}.`);
  }
  const { habit } = simulation;
  if (!(habit >= 0 && habit < Infinity))
    refuse(`A simulated log needs a habit of 0 or more, not ${habit}.`);
}
