/** A recommender as the form holds it. Its settings are texts, since they may be half typed. */
export interface Recommender {
  readonly algorithm: string;
  readonly settings: Readonly<Record<string, string>>;
}

/** Reads the command line's notation, such as `BLL_C:beta=0.3,decay=1`. */
export function readRecommender(notation: string): Recommender {
  const [algorithm, given] = notation.split(":");
  return { algorithm, settings: readPairs(given?.split(",") ?? []) };
}

export function writeRecommender({ algorithm, settings }: Recommender): string {
  return [algorithm, writePairs(settings).join()].filter(Boolean).join(":");
}

/** Texts by name, from a list such as `["beta=0.3", "decay=1"]`. */
export function readPairs(pairs: readonly string[]): Record<string, string> {
  return Object.fromEntries(
    pairs.map((pair) => {
      const [name, ...value] = pair.split("=");
      return [name, value.join("=")];
    }),
  );
}

export function writePairs(texts: Readonly<Record<string, string>>): string[] {
  return Object.entries(texts).flatMap(([name, text]) => (text ? `${name}=${text}` : []));
}
