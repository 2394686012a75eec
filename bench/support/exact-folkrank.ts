/** 0.7 to this power is 10⁻¹⁰. */
const ITERATIONS = 65;

/** FolkRank by plain power iteration in double precision, to judge the fast one's lists by. */
export const EXACT_FOLKRANK = {
  name: "EXACT_FOLKRANK",
  settings: {},
  scorer({ posts, users, resources, tags }) {
    const [firstResource, firstTag] = [users.size, users.size + resources.size];
    const nodeCount = firstTag + tags.size;

    /** Each node's sum over its edges of the neighbour's value. */
    function sumOfNeighbours(values) {
      const sums = new Float64Array(nodeCount);
      for (let post = 0; post < posts.user.length; post++) {
        const user = posts.user[post];
        const resource = firstResource + posts.resource[post];
        for (let entry = posts.tags.offsets[post]; entry < posts.tags.offsets[post + 1]; entry++) {
          const tag = firstTag + posts.tags.values[entry];
          sums[user] += values[resource] + values[tag];
          sums[resource] += values[user] + values[tag];
          sums[tag] += values[user] + values[resource];
        }
      }
      return sums;
    }
    const degrees = sumOfNeighbours(new Float64Array(nodeCount).fill(1));

    function preferenceFor(user, resource) {
      const preference = degrees.map(Math.sign);
      for (const [start, end, id] of [
        [0, firstResource, user],
        [firstResource, firstTag, resource],
        [firstTag, nodeCount, -1],
      ]) {
        const kind = preference.subarray(start, end);
        const sum = () => kind.reduce((total, weight) => total + weight);
        if (kind[id] > 0) kind[id] += sum();
        const total = sum();
        kind.set(kind.map((weight) => weight / total / 3));
      }
      return preference;
    }

    function pageRank(preference) {
      const weights = preference.slice();
      for (let iteration = 0; iteration < ITERATIONS; iteration++) {
        for (let node = 0; node < nodeCount; node++) weights[node] /= degrees[node] || 1;
        const received = sumOfNeighbours(weights);
        for (let node = 0; node < nodeCount; node++)
          weights[node] = 0.7 * received[node] + 0.3 * preference[node];
      }
      return weights.subarray(firstTag);
    }

    const unbiased = pageRank(preferenceFor(-1, -1));
    return {
      score({ user, resource }, scores) {
        pageRank(preferenceFor(user, resource)).forEach((weight, tag) =>
          scores.add(tag, weight - unbiased[tag]),
        );
      },
    };
  },
};
