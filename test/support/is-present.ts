/** Whether something that tests need is there. Under CI=true it has to be, so that none is skipped unseen. */
export function isPresent(found, name) {
  if (!found && process.env.CI === "true") throw new Error(`With CI=true, the tests need ${name}.`);
  return Boolean(found);
}
