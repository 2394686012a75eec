import gammaln from "@stdlib/math-base-special-gammaln";
import { namedPosts } from "../support/posts.ts";

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The definitions taken literally, with whole matrices, to compare the real computation with. */
export function denseModel(folksonomy, states, matrices = {}, attributes = []) {
  const posts = namedPosts(folksonomy);
  const m = states.length;
  const lists = (page) =>
    posts.filter(
      (post) =>
        page.type !== "NAMED" &&
        (page.user ?? post.user) === post.user &&
        (page.resource ?? post.resource) === post.resource &&
        (page.tag === undefined || post.tags.includes(page.tag)),
    );
  const uses = (tag, among) => among.filter((post) => post.tags.includes(tag)).length;
  const tags = [...new Set(posts.flatMap((post) => post.tags))].filter((t) => uses(t, posts) > 1);
  const idf = tags.map((tag) => {
    return Math.log(m / (states.filter((state) => uses(tag, lists(state)) > 0).length || 1));
  });
  const vector = (page) => tags.map((tag, t) => uses(tag, lists(page)) * idf[t]);
  const dot = (left, right) => sum(left.map((value, t) => value * right[t]));
  const cosine = (left, right) => {
    const [a, b] = [vector(left), vector(right)];
    return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;
  };
  const category = (page) => (page.tag ? "tag" : page.resource ? "resource" : page.user && "user");
  const same = (left, right) =>
    ["user", "tag", "resource", "name"].every((field) => left[field] === right[field]);
  const cell = (name) => (i, j) =>
    matrices[name].find(({ source, target }) => same(source, i) && same(target, j))?.weight ?? 0;
  const valuesOf = (page, name) =>
    attributes.filter((one) => same(one[0], page) && one[1] === name).map((one) => one[2]);
  const degree = (end) => (_, j) =>
    matrices.links.filter((l) => same(l[end], j) && l.weight > 0).length;
  const share = (name) => (i, j) =>
    valuesOf(i, name).some((value) => valuesOf(j, name).includes(value));
  const wordsOf = (text = "") => text.toLowerCase().match(/[\p{L}\p{N}_]{2,}/gu) ?? [];
  const texts = attributes.filter((one) => one[1] === "text").map((one) => wordsOf(one[2]));
  const df = (word) => texts.filter((text) => text.includes(word)).length;
  const words = [...new Set(texts.flat())].filter((word) => df(word) <= 0.8 * texts.length);
  const textVectors = new Map(
    states.map((page) => {
      const weights = words.map((word) => {
        const count = wordsOf(valuesOf(page, "text")[0]).filter((own) => own === word).length;
        return count && (1 + Math.log(count)) * (1 + Math.log((1 + texts.length) / (1 + df(word))));
      });
      return [page, weights.map((weight) => weight / Math.hypot(...weights) || 0)];
    }),
  );
  const near = (km) => (i, j) => {
    const [a, b] = [i, j].map((page) => {
      const [north, east] = ["latitude", "longitude"].map(
        (name) => (valuesOf(page, name)[0] * Math.PI) / 180,
      );
      return [Math.cos(north) * Math.cos(east), Math.cos(north) * Math.sin(east), Math.sin(north)];
    });
    const distance = 6371 * 2 * Math.asin(Math.hypot(...a.map((value, at) => value - b[at])) / 2);
    return Math.exp(-(distance ** 2) / (2 * km ** 2)) || 0;
  };
  const basics = {
    uniform: () => 1,
    page: (i, j) => i === j,
    category: (i, j) => category(i) !== undefined && category(i) === category(j),
    user: (i, j) => i.user !== undefined && i.user === j.user,
    folk: (i, j) => lists(i).some((post) => lists(j).includes(post)),
    tfidf: cosine,
    indegree: degree("target"),
    outdegree: degree("source"),
    degree: (i, j) => degree("target")(i, j) + degree("source")(i, j),
    "same(topic)": share("topic"),
    "same(colour)": share("colour"),
    "target(size)": (_, j) => valuesOf(j, "size")[0] ?? 0,
    "cosine(text)": (i, j) => dot(textVectors.get(i), textVectors.get(j)),
    "near(30)": near(30),
    "near(900)": near(900),
  };
  const table = (valueAt) => states.map((_, i) => states.map((_, j) => Number(valueAt(i, j))));
  const normalize = (b) =>
    b.map((row) => row.map((value) => (sum(row) === 0 ? 1 / m : value / sum(row))));

  const tables = {};

  /** A tree is a name, ["!", a], ["^", a, power], ["*", a, b] or ["+", weight, a, weight, b]. */
  function belief(tree) {
    if (typeof tree === "string") {
      return (tables[tree] ??= table((i, j) => (basics[tree] ?? cell(tree))(states[i], states[j])));
    }
    const [a, b] = tree.filter((part, at) => at > 0 && typeof part !== "number").map(belief);
    if (tree[0] === "!") return table((i, j) => a[i][j] === 0);
    if (tree[0] === "^") return table((i, j) => a[i][j] ** tree[2]);
    if (tree[0] === "*") return table((i, j) => a[i][j] * b[i][j]);
    const [first, second] = [normalize(a), normalize(b)];
    return table((i, j) => (tree[1] * first[i][j] + tree[3] * second[i][j]) / (tree[1] + tree[3]));
  }

  function logEvidence(phi, counts, k) {
    const rows = counts.map((row) => gammaln(m + k) - gammaln(m + k + sum(row)));
    const cells = table(
      (i, j) => gammaln(1 + k * phi[i][j] + counts[i][j]) - gammaln(1 + k * phi[i][j]),
    );
    return sum(rows) + sum(cells.flat());
  }

  const names = [...Object.keys(basics), ...Object.keys(matrices)];
  return { names, cosine, table, logEvidence, probabilities: (tree) => normalize(belief(tree)) };
}

export function written(tree) {
  if (typeof tree === "string") return tree;
  if (tree[0] === "!") return `!${written(tree[1])}`;
  if (tree[0] === "^") return `((${written(tree[1])})^${tree[2]})`;
  if (tree[0] === "*") return `(${written(tree[1])}*${written(tree[2])})`;
  return `(${tree[1]}*${written(tree[2])} + ${tree[3]}*${written(tree[4])})`;
}
