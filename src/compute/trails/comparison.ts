import { didYouMean } from "../../basics/did-you-mean.ts";
import { refuse } from "../../basics/refuse.ts";
import type { StabilityFindings } from "../../reports/trails/findings.ts";
import type { MixtureFit } from "../../trails/analysis/fit-mixture.ts";
import type { VisitorInfluence } from "../../trails/analysis/ranking-stability.ts";
import type { SourceContribution } from "../../trails/analysis/source-contributions.ts";
import { rankHypotheses } from "../../trails/bayes-factor.ts";
import type { EvidenceCurve } from "../../trails/compare-hypotheses.ts";
import type { TransitionStatistics } from "../../trails/compare-hypotheses.ts";
import { checkConcentrations } from "../../trails/concentrations.ts";
import type { TransitionFilter } from "../../trails/transition-filter.ts";
import * as tasks from "./subset-tasks.ts";
import { mixture, predicted, stability, type Subject } from "./analyses.ts";
import type { Optional, Question } from "./question.ts";
import type { Study } from "./study.ts";

export const MAX_RESAMPLES = 10_000;

export interface Contributions {
  readonly of: string;
  readonly against: string;
  readonly concentration: number;
  readonly sources: readonly SourceContribution[];
}

export interface Stability extends StabilityFindings {
  readonly influences: readonly VisitorInfluence[];
}

export function subsetStatistics(
  study: Study,
  filter: TransitionFilter,
): Promise<TransitionStatistics> {
  const variant = JSON.stringify([filter, study.settings]);
  return study.remember(tasks.statisticsTask, () => study.subset(filter), variant);
}

/** Hypotheses on one subset of transitions, and what can be asked about the outcome. */
export class Comparison {
  readonly study: Study;
  readonly filter: TransitionFilter;
  readonly question: Question;
  private evidence?: Promise<EvidenceCurve[]>;

  constructor(study: Study, filter: TransitionFilter, question: Question) {
    this.study = study;
    this.filter = filter;
    this.question = question;
  }

  curves(): Promise<EvidenceCurve[]> {
    const { concentrations } = this.question;
    return (this.evidence ??= predicted(this.study, this.subject).then((input) =>
      this.study.run(tasks.curvesTask, { ...input, concentrations }),
    ));
  }

  /** The position of one of the compared hypotheses, however it is spaced. */
  indexOf(hypothesis: string): number {
    const { hypotheses } = this.question;
    const unspaced = (text: string): string => text.replace(/\s/g, "");
    const index = hypotheses.findIndex((text) => unspaced(text) === unspaced(hypothesis));
    if (index >= 0) return index;
    const hint = didYouMean(hypothesis, hypotheses) || ` They are: ${hypotheses.join(", ")}.`;
    const message = `${JSON.stringify(hypothesis)} is not among the compared hypotheses.${hint}`;
    refuse(message);
  }

  /** `of` and `against` default to the best hypotheses that are not the other one. */
  async contributions(
    given: Optional<{ of: string; against: string; concentration: number }> & { first: number },
  ): Promise<Contributions> {
    const concentration = this.concentrationFor("Contributions", given.concentration);
    const { hypotheses } = this.question;
    const named = [given.of, given.against].map((text) =>
      text == null ? undefined : hypotheses[this.indexOf(text)],
    );
    const atConcentration = new Comparison(this.study, this.filter, {
      hypotheses,
      concentrations: [concentration],
    });
    const others = rankHypotheses(await atConcentration.curves(), 0)
      .map(({ hypothesis }) => hypothesis)
      .filter((hypothesis) => !named.includes(hypothesis));
    const [of, against] = named.map((text) => text ?? others.shift() ?? hypotheses[0]);
    const input = {
      ...(await predicted(this.study, { filter: this.filter, hypotheses: [of, against] })),
      concentration,
      first: given.first,
    };
    return {
      of,
      against,
      concentration,
      sources: await this.study.run(tasks.contributionsTask, input),
    };
  }

  async stability(
    given: Optional<{ concentration: number; resamples: number; seed: number }>,
  ): Promise<Stability> {
    const concentration = this.concentrationFor("Resampling", given.concentration);
    const settings = { concentration, resamples: given.resamples ?? 200, seed: given.seed ?? 1 };
    if (settings.resamples < 1 || settings.resamples > MAX_RESAMPLES) {
      refuse(`resamples must be from 1 to ${MAX_RESAMPLES}, not ${settings.resamples}.`);
    }
    return { ...settings, ...(await stability.of(this.study, this.subject, settings)) };
  }

  async mixture(
    given: Optional<{ concentration: number; heldOutShare: number; seed: number }>,
  ): Promise<MixtureFit & { concentration: number }> {
    const concentration = this.concentrationFor("A mixture", given.concentration);
    const settings = {
      concentration,
      heldOutShare: given.heldOutShare ?? 0.5,
      seed: given.seed ?? 1,
    };
    if (!(settings.heldOutShare > 0 && settings.heldOutShare < 1)) {
      refuse(`heldOutShare must be between 0 and 1, not ${settings.heldOutShare}.`);
    }
    return { concentration, ...(await mixture.of(this.study, this.subject, settings)) };
  }

  private get subject(): Subject {
    return { filter: this.filter, hypotheses: this.question.hypotheses };
  }

  /** The given concentration, or else the comparison's largest, for work that weighs up hypotheses. */
  private concentrationFor(work: string, given: number | null | undefined): number {
    const { hypotheses, concentrations } = this.question;
    if (hypotheses.length < 2) refuse(`${work} can only be had from two hypotheses or more.`);
    const [concentration] = checkConcentrations([given ?? Math.max(...concentrations)]);
    if (concentration === 0)
      refuse("At concentration 0 all hypotheses are equal. Give a larger one.");
    return concentration;
  }
}
