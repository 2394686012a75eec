import { refuse } from "../basics/refuse.ts";

/** The settings that decide which requests are transitions, and with that the states. */
export interface StateSettings {
  /** If it is not given, anonymous visitors count where nobody is logged in. */
  readonly includeAnonymous?: boolean;
  /** A longer pause ends a visitor's trail. */
  readonly maxPauseMinutes: number;
  /** Tags used less often in the whole data set are in no tag cloud. */
  readonly minTagUses: number;
}

export interface TrailSettings extends StateSettings {
  /** The share of users in each tagger class. */
  readonly classShare: number;
  /** The days between a visitor's first and last transition that make them a long-term user. */
  readonly longTermDays: number;
}

export const PAPER_SETTINGS: TrailSettings = {
  maxPauseMinutes: 30,
  minTagUses: 2,
  classShare: 0.3,
  longTermDays: 182.5,
};

export type GivenSettings = { readonly [Name in keyof TrailSettings]?: TrailSettings[Name] | null };

/** The paper's settings, with those that are given in their place. */
export function trailSettings(given?: GivenSettings | null): TrailSettings {
  const includeAnonymous = given?.includeAnonymous ?? undefined;
  const maxPauseMinutes = given?.maxPauseMinutes ?? PAPER_SETTINGS.maxPauseMinutes;
  const minTagUses = given?.minTagUses ?? PAPER_SETTINGS.minTagUses;
  const classShare = given?.classShare ?? PAPER_SETTINGS.classShare;
  const longTermDays = given?.longTermDays ?? PAPER_SETTINGS.longTermDays;
  if (!(maxPauseMinutes > 0)) refuse(`maxPauseMinutes must be above 0, not ${maxPauseMinutes}.`);
  if (!(minTagUses >= 1)) refuse(`minTagUses must be at least 1, not ${minTagUses}.`);
  if (!(classShare > 0 && classShare <= 0.5)) {
    refuse(`classShare must be above 0 and at most 0.5, not ${classShare}. Write 30 % as 0.3.`);
  }
  if (!(longTermDays > 0)) refuse(`longTermDays must be above 0, not ${longTermDays}.`);
  return { includeAnonymous, maxPauseMinutes, minTagUses, classShare, longTermDays };
}
