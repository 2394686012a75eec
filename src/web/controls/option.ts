/** Something to choose, with the name and the line of explanation that the user reads. */
export interface Option<Value extends string = string> {
  readonly value: Value;
  readonly label: string;
  readonly hint?: string | null;
  /** Options with the same group stand together under it. */
  readonly group?: string;
  readonly isDisabled?: boolean;
}

/** Options from their labels by value. */
export function optionsOf<Value extends string>(labels: Record<Value, string>): Option<Value>[] {
  return Object.entries<string>(labels).map(([value, label]) => ({ value: value as Value, label }));
}

export function byGroup<Value extends string>(
  options: readonly Option<Value>[],
): [string | undefined, Option<Value>[]][] {
  return [...Map.groupBy(options, ({ group }) => group)];
}
