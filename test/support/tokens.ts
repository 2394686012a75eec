export const TOKENS = { READ: "r".repeat(16), RESEARCH: "s".repeat(16), WRITE: "w".repeat(16) };

/** The settings of a server that knows one token for each scope. */
export const WITH_TOKENS = Object.fromEntries(
  Object.entries(TOKENS).map(([scope, token]) => [`FOLKSCOPE_${scope}_TOKENS`, token]),
);

export const holding = (token) => ({ headers: token ? { authorization: `Bearer ${token}` } : {} });
