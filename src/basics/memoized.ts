/** Makes `compute` run once for each source and thread. The result lives as long as its source. */
export function memoized<Result, Source extends object>(
  compute: (source: Source) => Result,
): (source: Source) => Result {
  const results = new WeakMap<Source, Result>();
  return (source) => {
    let result = results.get(source);
    if (result === undefined && !results.has(source))
      results.set(source, (result = compute(source)));
    return result as Result;
  };
}
