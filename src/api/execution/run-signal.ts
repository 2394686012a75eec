import { setMaxListeners } from "node:events";

/** By the signal of a client's connection: a controller that follows it, and that no run is using. */
const spares = new WeakMap<AbortSignal, AbortController>();

/** A controller for one run of an operation, which also aborts when `outer` does. */
export function takeController(outer: AbortSignal): AbortController {
  const spare = spares.get(outer);
  if (spare && spares.delete(outer)) return spare;
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
  const follow = (): void => controller.abort(outer.reason);
  outer.addEventListener("abort", follow);
  signal.addEventListener("abort", () => outer.removeEventListener("abort", follow));
  if (outer.aborted) follow();
  return controller;
}

/** For a run that has left no work behind. A new controller costs a quarter of what a lookup does. */
export function returnController(outer: AbortSignal, controller: AbortController): void {
  if (spares.has(outer)) controller.abort("not needed");
  else spares.set(outer, controller);
}
