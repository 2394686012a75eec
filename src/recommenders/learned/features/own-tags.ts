import { rowLength } from "../../../basics/rows.ts";
import { retention } from "../../cognitive/forgetting.ts";
import { DAY, HOUR, relative, type FeatureGroup } from "./feature.ts";

/** How often and how lately the user used the tag, by the clock and counted in posts. */
export const OWN_TAGS: FeatureGroup = {
  name: "memory",
  source: "RECENCY",
  features: {
    frequency: [
      "MP_U: the tag's share of the user's tags",
      ({ candidates, signals }) => candidates.read(signals.frequency),
    ],
    uses: [
      "How many of the user's latest posts have the tag",
      ({ candidates, signals }) => candidates.read(signals.latestUses),
    ],
    baseLevel: [
      "BLL: the user's uses of the tag, with a decay of 0.5",
      ({ candidates, signals }) => candidates.read(signals.baseLevel),
    ],
    relativeBaseLevel: [
      "BLL, relative to the best tag's",
      ({ candidates, signals }) => relative(candidates.read(signals.baseLevel)),
    ],
    activation: [
      "BLL before it is made a share",
      ({ own }) => own.sum(({ age }) => retention(age, 0.5)),
    ],
    slowDecay: [
      "The user's uses of the tag, with a decay of 0.25",
      ({ own }) => own.share(({ age }) => retention(age, 0.25)),
    ],
    fastDecay: [
      "The user's uses of the tag, with a decay of 1",
      ({ own }) => own.share(({ age }) => 1 / (age + 60)),
    ],
    lastUse: ["How lately the user used the tag", ({ own }) => own.max(({ age }) => 1 / (1 + age))],
    firstUse: ["How long the user has been using the tag", ({ own }) => own.max(({ age }) => age)],
    lastPostWithTag: [
      "How few posts ago the user used the tag",
      ({ own }) => own.max(({ postsAgo }) => 1 / (1 + postsAgo)),
    ],
    lastFewPosts: [
      "The tag's share of the user's posts, each weighing half as much as the next",
      ({ own }) => own.share(({ postsAgo }) => (postsAgo < 20 ? 1 / (1 << postsAgo) : 0), 0.3),
    ],
    lastPosts: [
      "The tag's share of the user's posts, the nth last weighing 1 / (n + 1)",
      ({ own }) => own.share(({ postsAgo }) => 1 / (postsAgo + 2), 0.3),
    ],
    run: ["How many of the user's last posts in a row have the tag", ({ own }) => own.run()],
    lastHour: [
      "The tag's share of the user's posts in the past hour",
      ({ own }) => own.share(({ age }) => +(age < HOUR), 1),
    ],
    lastActiveDay: [
      "The tag's share of the user's posts on their last active day",
      ({ own }) => own.share(({ age }) => +(age - own.voters[0].age < DAY), 1),
    ],
    ownShortPosts: [
      "The tag's share of the user's posts, short and late ones weighing more",
      ({ folksonomy, own }) =>
        own.share(
          ({ post, postsAgo }) =>
            1 / rowLength(folksonomy.posts.tags, post) / Math.sqrt(postsAgo + 2),
        ),
    ],
  },
};
