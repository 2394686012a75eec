import type { Column } from "../candidates.ts";
import type { FeatureInputs } from "../feature-inputs.ts";
import type { Peer } from "../peers.ts";
import type { FeatureGroup } from "./feature.ts";

/** The tags that others gave the resource, and how readily such tags are taken up. */
export const IMITATION: FeatureGroup = {
  name: "imitation",
  source: "IMITATION",
  features: {
    imitation: [
      "MP_R: the tag's share of the resource's tags",
      ({ candidates, signals }) => candidates.read(signals.imitation),
    ],
    taggers: ["How many others gave the resource the tag", ({ peers }) => peers.sum(() => 1)],
    taggerShare: ["The share of the resource's posts that have the tag", taggerShare],
    shortPosts: [
      "That share, short posts weighing more",
      ({ peers }) => peers.share(({ tags }) => 1 / tags.length),
    ],
    nearestUse: [
      "How near in time someone gave the resource the tag",
      ({ peers }) => peers.max(({ lead }) => 1 / (1 + Math.abs(lead))),
    ],
    deliberateUses: [
      "Its uses on the resource by people who do not give it to everything",
      (inputs) => meanOverPeers(inputs, ({ habits }, place) => (1 - habits[place]) ** 2),
    ],
    habitualUses: [
      "Its uses on the resource by people who do",
      (inputs) => meanOverPeers(inputs, ({ habits }, place) => habits[place]),
    ],
    adoption: ["How often anyone takes up the tag from others", adoption],
    expectedAdoption: [
      "That rate times the tag's share of the resource's posts",
      (inputs) => timesTaggerShare(inputs, adoption(inputs)),
    ],
    offered: [
      "How often others gave the tag to the user's resources",
      ({ uptake }) => uptake.weightedChances,
    ],
    uptake: [
      "How often the user then used it too",
      ({ uptake }) =>
        uptake.taken.map((taken, index) => (taken + 0.3) / (uptake.chances[index] + 1)),
    ],
    expectedUptake: [
      "The user's rate of uptake times the tag's share of the resource's posts",
      (inputs) =>
        timesTaggerShare(
          inputs,
          inputs.uptake.taken.map(
            (taken, index) => (taken + 0.5) / (inputs.uptake.weightedChances[index] + 1),
          ),
        ),
    ],
    declined: [
      "How often the user has lately passed over the tag",
      ({ uptake }) => uptake.declinedLately,
    ],
  },
};

function taggerShare({ peers }: FeatureInputs): Column {
  return peers.share(() => 1, 0.5);
}

function timesTaggerShare(inputs: FeatureInputs, rates: Column): Column {
  return taggerShare(inputs).map((share, index) => share * rates[index]);
}

function adoption({ candidates, signals, statistics: { usage } }: FeatureInputs): Column {
  return candidates.map(
    (tag) =>
      (signals.frequency.has(tag) ? usage.adoptionIfFamiliar : usage.adoptionIfNew)[tag] ?? 0,
  );
}

function meanOverPeers(
  { candidates, peers }: FeatureInputs,
  valueOf: (peer: Peer, place: number) => number,
): Column {
  const means = candidates.column(0);
  for (const peer of peers.voters) {
    for (let place = 0; place < peer.tags.length; place++) {
      const candidate = candidates.indexOf(peer.tags[place]);
      if (candidate >= 0) means[candidate] += valueOf(peer, place) / (peers.voters.length + 1);
    }
  }
  return means;
}
