import { setMaxListeners } from "node:events";

/** For each client's connection: an unused controller, which aborts when that connection's signal does. */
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

/** Keeps the controller of a run that has no work left, since making one costs a quarter of a lookup. */
export function returnController(outer: AbortSignal, controller: AbortController): void {
  if (spares.has(outer)) controller.abort("not needed");
  else spares.set(outer, controller);
}
