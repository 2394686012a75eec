// Which transitions the address asks about, for the API and in words.
import type {
  PageType,
  SiteFragment,
  TrailSettings,
  TrailSubset,
  TransitionFilter,
} from "../../generated/web/operations.ts";
import type { Facts } from "../parts/provenance.ts";
import { titleOf, type Dataset } from "../parts/view.ts";
import type { Address } from "../state/address.tsx";

export interface Question {
  /** Every query about these transitions takes them. */
  readonly variables: {
    readonly dataset: string;
    readonly subset: TrailSubset;
    readonly where: TransitionFilter | undefined;
    readonly settings: TrailSettings;
  };
  readonly dataset: Dataset;
  /** Such as "demo (simulated), Inside navigation, up to step 2". */
  readonly title: string;
  /** The same for downloads. */
  readonly about: Facts;
}

export const PAGE_TYPES: Record<PageType, string> = {
  USER: "a user's page",
  USER_TAG: "a user's tag",
  TAG: "a tag's page",
  RESOURCE: "a resource's page",
  RESOURCE_USER: "a user's post",
  NAMED: "a named page",
};

export const COMPARISONS = { "=": "is", ">=": "is at least", "<=": "is at most" };

/** The names in the address that narrow a subset, and those of the settings. */
export const FILTER_NAMES: readonly string[] =
  "from before firstStep lastStep sourceType targetType linkType visitor attribute comparison value".split(
    " ",
  );
export const SETTING_NAMES: readonly string[] =
  "maxPauseMinutes minTagUses classPercent longTermDays concentrations".split(" ");

export function questionOf(
  address: Address,
  dataset: Dataset,
  site: SiteFragment | undefined,
): Question {
  const subset = (address.get("subset") as TrailSubset | undefined) ?? "OVERALL";
  const subsetTitle = site?.subsets.nodes.find((one) => one.subset === subset)?.title ?? subset;
  const conditions = conditionsOf(address);
  const where = conditions.length > 0 ? { and: conditions.map(([filter]) => filter) } : undefined;
  const filter = conditions.map(([, words]) => words).join(", ") || undefined;
  const settings = settingsInWords(address);
  return {
    variables: { dataset: dataset.name, subset, where, settings: settingsOf(address) },
    dataset,
    title: [titleOf(dataset), subsetTitle, filter, settings].filter(Boolean).join(", "),
    about: { Subset: subsetTitle, Filter: filter, Settings: settings },
  };
}

export function settingsOf(address: Address): TrailSettings {
  const [anonymous, classPercent] = [address.get("anonymous"), address.number("classPercent")];
  return {
    includeAnonymous: anonymous === undefined ? undefined : anonymous === "yes",
    maxPauseMinutes: address.number("maxPauseMinutes"),
    minTagUses: address.number("minTagUses"),
    classShare: classPercent === undefined ? undefined : classPercent / 100,
    longTermDays: address.number("longTermDays"),
  };
}

export function concentrationsOf(address: Address): number[] | undefined {
  const values = address.get("concentrations")?.match(/\S+/g)?.map(Number);
  return values && [...new Set(values)].sort((left, right) => left - right);
}

function settingsInWords(address: Address): string | undefined {
  const { includeAnonymous, maxPauseMinutes, minTagUses, longTermDays } = settingsOf(address);
  const classPercent = address.number("classPercent");
  const phrases = [
    includeAnonymous !== undefined && `${includeAnonymous ? "with" : "without"} anonymous visitors`,
    maxPauseMinutes && `pauses up to ${maxPauseMinutes} minutes`,
    minTagUses && `tags used at least ${minTagUses === 1 ? "once" : `${minTagUses} times`}`,
    classPercent && `tagger classes of ${classPercent} %`,
    longTermDays && `long-term from ${longTermDays} days`,
  ];
  return phrases.filter(Boolean).join(", ") || undefined;
}

type Condition = readonly [filter: TransitionFilter, words: string];

function conditionsOf(address: Address): Condition[] {
  const given = <Text extends string>(
    name: string,
    condition: (text: Text) => Condition,
  ): Condition[] => {
    const text = address.get(name);
    return text === undefined ? [] : [condition(text as Text)];
  };
  return [
    given("from", (from) => [{ from }, `from ${from}`]),
    given("before", (before) => [{ before }, `before ${before}`]),
    given("firstStep", (step) => [{ step: { min: Number(step) } }, `from step ${step}`]),
    given("lastStep", (step) => [{ step: { max: Number(step) } }, `up to step ${step}`]),
    given("sourceType", (type: PageType) => [{ sourceTypes: [type] }, `from ${PAGE_TYPES[type]}`]),
    given("targetType", (type: PageType) => [{ targetTypes: [type] }, `to ${PAGE_TYPES[type]}`]),
    given("linkType", (type) => [{ linkTypes: [type] }, `of the type ${type}`]),
    given("visitor", (name) => [{ visitors: [name] }, `by ${name}`]),
    given("attribute", (name) => attributeCondition(name, address)),
  ].flat();
}

function attributeCondition(name: string, address: Address): Condition {
  const value = address.get("value");
  if (value === undefined) return [{ attribute: { name } }, `${name} is known`];
  const comparison = (address.get("comparison") ?? "=") as keyof typeof COMPARISONS;
  const test = {
    "=": { values: [value] },
    ">=": { atLeast: Number(value) },
    "<=": { atMost: Number(value) },
  };
  return [
    { attribute: { name, ...test[comparison] } },
    `${name} ${COMPARISONS[comparison]} ${value}`,
  ];
}
