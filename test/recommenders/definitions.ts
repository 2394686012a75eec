// The equations of docs/algorithms.md, written for clarity alone. Scores are objects by tag.

const sum = (values) => values.reduce((total, value) => total + value, 0);
const mapValues = (scores, change) =>
  Object.fromEntries(Object.entries(scores).map(([tag, score]) => [tag, change(score, tag)]));

function total(entries) {
  const scores = {};
  for (const [tag, score] of entries) scores[tag] = (scores[tag] ?? 0) + score;
  return scores;
}

const weigh = (posts, weightOf = (_post) => 1) =>
  total(posts.flatMap((post) => post.tags.map((tag) => [tag, weightOf(post)])));
const share = (scores) => mapValues(scores, (score) => score / sum(Object.values(scores)));
const mix = (a, b, beta) =>
  total([
    ...Object.entries(mapValues(a, (x) => beta * x)),
    ...Object.entries(mapValues(b, (x) => (1 - beta) * x)),
  ]);

function cosine(a, b) {
  const dot = (x, y) => sum(Object.keys(x).map((key) => x[key] * (y[key] ?? 0)));
  return dot(a, b) && dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

/** `topicsOf` gives a resource's topic vector as an object. */
export function definitions(posts, { user, resource, time }, settings, topicsOf) {
  const { beta, decay, neighbors } = settings;
  const history = posts
    .filter((post) => post.user === user && post.time <= time)
    .toSorted((a, b) => a.time - b.time);
  const has = (tag) => (post) => post.tags.includes(tag);
  const lastAge = (tag) => time - history.findLast(has(tag)).time;
  const MP_U = share(weigh(history));
  const MP_R = share(weigh(posts.filter((post) => post.resource === resource)));
  const BLL = () => share(weigh(history, (post) => (time - post.time + 1) ** -decay));
  const jaccard = (a, b) =>
    posts.filter(has(a)).filter(has(b)).length /
    posts.filter((post) => has(a)(post) || has(b)(post)).length;

  function CF() {
    const countsOf = (name) =>
      weigh(name === user ? history : posts.filter((post) => post.user === name));
    const similarity = (name) => cosine(countsOf(user), countsOf(name));
    const rounded = (name) => Number(similarity(name).toPrecision(12));
    const nearest = (among) =>
      [...new Set(among.map((post) => post.user))]
        .sort()
        .sort((a, b) => rounded(b) - rounded(a))
        .slice(0, neighbors);
    const others = posts.filter((post) => post.resource === resource && post.user !== user);
    if (others.length > 0) {
      return weigh(
        others.filter((post) => nearest(others).includes(post.user)),
        (post) => similarity(post.user),
      );
    }
    return total(
      nearest(posts).flatMap((name) =>
        Object.entries(mapValues(share(countsOf(name)), (x) => x * similarity(name))),
      ),
    );
  }

  function activations() {
    const A = (post) => cosine(topicsOf(resource), topicsOf(post.resource)) ** 3;
    return history.some(A) ? weigh(history, A) : weigh(history);
  }

  const own = {
    MP_U: () => MP_U,
    BLL,
    BLL_AC: () =>
      share(
        mapValues(
          BLL(),
          (base, tag) => base + sum(Object.keys(MP_R).map((c) => MP_R[c] * jaccard(c, tag))),
        ),
      ),
    GIRP: () =>
      mapValues(MP_U, (frequency, tag) => {
        const f = Math.log(history.length + 1 - history.findIndex(has(tag)));
        const l = Math.log(history.length + 1 - history.findLastIndex(has(tag)));
        return frequency * f * l ** -f;
      }),
    THREE_L: () => share(activations()),
    THREE_LT: () =>
      share(mapValues(activations(), (A, tag) => A * Math.log1p((lastAge(tag) + 1) ** -decay))),
  };
  const mixed = (name) => () => mix(own[name](), MP_R, beta);
  return {
    ...own,
    MP: () => weigh(posts),
    MP_R: () => MP_R,
    MOST_RECENT: () => mapValues(MP_U, (_, tag) => 1 / (1 + lastAge(tag))),
    CF,
    APR: () => pageRank(posts, [user, resource]),
    FOLKRANK() {
      const baseline = pageRank(posts, []);
      return mapValues(pageRank(posts, [user, resource]), (weight, tag) => weight - baseline[tag]);
    },
    MP_UR: mixed("MP_U"),
    GIRPTM: mixed("GIRP"),
    BLL_C: mixed("BLL"),
    BLL_AC_MPR: mixed("BLL_AC"),
    THREE_L_MPR: mixed("THREE_L"),
    THREE_LT_MPR: mixed("THREE_LT"),
  };
}

/** The power method. Users, resources and tags must not share names. */
function pageRank(posts, preferred) {
  const triples = posts.flatMap(({ user, resource, tags }) =>
    tags.map((tag) => [user, resource, tag]),
  );
  const kinds = [0, 1, 2].map((kind) => [...new Set(triples.map((triple) => triple[kind]))]);
  const p = total(
    kinds.flatMap((nodes) =>
      Object.entries(
        share(total(nodes.map((node) => [node, preferred.includes(node) ? 1 + nodes.length : 1]))),
      ),
    ),
  );
  const edges = triples.flatMap((nodes) =>
    nodes.flatMap((a) => nodes.filter((b) => b !== a).map((b) => [a, b])),
  );
  const degree = total(edges.map(([from]) => [from, 1]));
  let w = p;
  for (let iteration = 0; iteration < 50; iteration++) {
    const next = mapValues(p, (preference) => (0.3 * preference) / 3);
    for (const [from, to] of edges) next[to] += (0.7 * w[from]) / degree[from];
    w = next;
  }
  return Object.fromEntries(kinds[2].map((tag) => [tag, w[tag]]));
}
