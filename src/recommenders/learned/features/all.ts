import { row, rowLength } from "../../../basics/rows.ts";
import { retention } from "../../cognitive/forgetting.ts";
import type { Column } from "../candidates.ts";
import type { Evidence } from "../evidence.ts";
import { overlap } from "../similarity.ts";
import type { FeatureTable } from "../trees/examples.ts";

type Features = Record<string, (e: Evidence) => Column | number>;
const HOUR = 3600, DAY = 86400;
const mean = (n: number, f: (i: number) => number): number => { let s = 0; for (let i = 0; i < n; i++) s += f(i); return n ? s / n : -1; };
const most = (n: number, f: (i: number) => number): number => { let s = -1; for (let i = 0; i < n; i++) s = Math.max(s, f(i)); return s; };
const relative = (c: Column): Column => { const m = Math.max(...c); return m > 0 ? c.map((v) => v / m) : c; };
const gapOf = (e: Evidence, i: number): number => e.folksonomy.posts.time[e.peers[i].post] - e.request.time;
const agreementOf = (e: Evidence, i: number): number => e.agreements[i].overlap / (e.agreements[i].resources + 1);
const size = (e: Evidence, post: number): number => rowLength(e.folksonomy.posts.tags, post);
function before(e: Evidence, tag: number, time: number): number {
  const { offsets, values } = e.statistics.times;
  let [low, high] = [offsets[tag], offsets[tag + 1]];
  while (low < high) { const mid = (low + high) >> 1; if (values[mid] <= time) low = mid + 1; else high = mid; }
  return low;
}
const now = (e: Evidence): number => Math.min(e.request.time, e.statistics.latestTime);
const between = (e: Evidence, from: number, to: number): Column => e.candidates.map((t) => before(e, t, now(e) + to) - before(e, t, now(e) + from));
function offers(e: Evidence, f: (taken: boolean, share: number, i: number) => number): Column {
  const c = e.candidates.map(() => 0);
  const { offsets, values } = e.folksonomy.posts.tags;
  e.precedents.forEach(({ post, offered, shares }, i) => {
    for (let j = 0; j < offered.length; j++) {
      const k = e.candidates.indexOf(offered[j]);
      if (k < 0) continue;
      let taken = false;
      for (let x = offsets[post]; x < offsets[post + 1]; x++) if (values[x] === offered[j]) taken = true;
      c[k] += f(taken, shares[j], i);
    }
  });
  return c;
}
const ratio = (a: Column, b: Column, p: number, w: number): Column => a.map((v, i) => (v + p * w) / (b[i] + w));
function perPeerTag(e: Evidence, f: (peer: number, place: number) => number): Column {
  const c = e.candidates.map(() => 0);
  e.peers.forEach(({ tags }, i) => tags.forEach((t, j) => { const k = e.candidates.indexOf(t); if (k >= 0) c[k] += f(i, j); }));
  return c;
}
function variants(e: Evidence, s: "imitation" | "frequency"): Column {
  const { spellingOfTag, tagsBySpelling } = e.statistics.content.lexicon;
  return e.candidates.map((t) => { let sum = 0; if (rowLength(tagsBySpelling, spellingOfTag[t]) > 1) for (const o of row(tagsBySpelling, spellingOfTag[t])) if (o !== t) sum += e.signals[s].values[o]; return sum; });
}
const conformity = (e: Evidence, n: number): number => { const p = e.precedents.filter((p) => p.offered.length > 0).slice(0, n); return mean(p.length, (i) => p[i].conformity); };
const novelty = (e: Evidence, n: number): number => mean(Math.min(n, e.own.length), (i) => { const t = e.folksonomy.tagsOf(e.own[i]); return mean(t.length, (j) => +(e.signals.frequency.values[t[j]] < 1.5 * unit(e))); });
const units = new WeakMap<Evidence, number>();
const unit = (e: Evidence): number => { if (!units.has(e)) { let n = 0; for (const p of e.folksonomy.postsOfUser(e.request.user).subarray(0, e.historySize)) n += size(e, p); units.set(e, 1 / n); } return units.get(e)!; };

function fit(e: Evidence, r: any, u: any): Column {
  const n = e.folksonomy.tagCounts;
  return e.candidates.map((t) => { let d = 0, q = 0; for (let x = r.offsets[t]; x < r.offsets[t + 1]; x++) { const c = r.values[x], w = r.weights[x] / Math.sqrt(n[c]); d += w * u.values[c]; q += w * r.weights[x]; } return q ? d / Math.sqrt(q) : -1; });
}
const gramCache = new Map<number, Set<string>>();
let gramV: any;
function gramsOf(e: Evidence, t: number): Set<string> { if (gramV !== e.folksonomy.data.vocabulary) { gramV = e.folksonomy.data.vocabulary; gramCache.clear(); } let g = gramCache.get(t); if (!g) { const s = " " + e.folksonomy.tags.nameOf(t).replace(/%(25)*[0-9a-f]{2}|[_-]/g, " ") + " "; g = new Set(); for (let i = 0; i + 4 <= s.length; i++) g.add(s.slice(i, i + 4)); gramCache.set(t, g); } return g; }
function grams(e: Evidence, s: any): Column {
  const m = new Map<string, number>();
  for (let i = 0; i < Math.min(s.size, 2000); i++) if (s.values[s.tags[i]] > 0.003) for (const g of gramsOf(e, s.tags[i])) m.set(g, (m.get(g) ?? 0) + s.values[s.tags[i]]);
  return e.candidates.map((t) => { const G = gramsOf(e, t); let v = 0; const own = s.values[t] > 0.003 ? s.values[t] : 0; for (const g of G) v += Math.sqrt(Math.max(0, (m.get(g) ?? 0) - own - 1e-9)); return v / (G.size || 1); });
}
export const GROUPS: Record<string, Features> = {
  sizes: {
    userPosts: (e) => e.historySize,
    userTags: (e) => e.signals.frequency.size,
    userTagsPerPost: (e) => mean(Math.min(10, e.own.length), (i) => size(e, e.own[i])),
    userVariety: (e) => e.signals.frequency.size * unit(e) || 0,
    sinceLastPost: (e) => e.ownAges[0] ?? -1,
    sittingLength: (e) => e.ownAges.filter((a) => a < HOUR).length,
    resourcePosts: (e) => e.resourcePosts,
    resourceTags: (e) => e.signals.imitation.size,
    horizon: (e) => Math.min(0, e.request.time - e.folksonomy.latestTime),
    userConformity: (e) => conformity(e, 50),
    recentConformity: (e) => conformity(e, 4),
    userNovelty: (e) => novelty(e, 10),
    userSteadiness: (e) => mean(Math.max(0, Math.min(20, e.own.length - 1)), (i) => overlap(e.folksonomy.posts.tags, e.own[i], e.own[i + 1])),
    recentSteadiness: (e) => mean(Math.max(0, Math.min(3, e.own.length - 1)), (i) => overlap(e.folksonomy.posts.tags, e.own[i], e.own[i + 1])),
    lastResourceSimilarity: (e) => e.precedents[0]?.resourceSimilarity ?? -1,
    bestAgreement: (e) => most(e.peers.length, (i) => agreementOf(e, i)),
    nearestPeer: (e) => most(e.peers.length, (i) => 1 / (1 + Math.abs(gapOf(e, i)))),
  },
  user: {
    frequency: (e) => e.candidates.read(e.signals.frequency),
    uses: (e) => e.candidates.map((t) => Math.round(e.signals.frequency.values[t] / unit(e))),
    postShare: (e) => e.ownVotes.share(() => 1, 1),
    baseLevel: (e) => e.candidates.read(e.signals.baseLevel),
    relativeBaseLevel: (e) => relative(e.candidates.read(e.signals.baseLevel)),
    activation: (e) => e.ownVotes.sum((i) => retention(e.ownAges[i], 0.5)),
    slowDecay: (e) => e.ownVotes.share((i) => Math.sqrt(retention(e.ownAges[i], 0.5))),
    fastDecay: (e) => e.ownVotes.share((i) => 1 / (e.ownAges[i] + 60)),
    lastUse: (e) => e.ownVotes.max((i) => 1 / (1 + e.ownAges[i])),
    firstUse: (e) => e.ownVotes.max((i) => e.ownAges[i]),
    postsSinceUse: (e) => e.ownVotes.max((i) => 1 / (1 + i)),
    lastFewPosts: (e) => e.ownVotes.share((i) => (i < 20 ? 1 / (1 << i) : 0), 0.3),
    lastPosts: (e) => e.ownVotes.share((i) => 1 / (i + 2), 0.3),
    sitting: (e) => e.ownVotes.share((i) => +(e.ownAges[i] < HOUR), 1),
    lastSitting: (e) => e.ownVotes.share((i) => +(e.ownAges[i] - e.ownAges[0] < DAY), 1),
    run: (e) => e.ownVotes.run(),
    ownPerTag: (e) => e.ownVotes.share((i) => 1 / (size(e, e.own[i]) * Math.sqrt(i + 2))),
  },
  resource: {
    imitation: (e) => e.candidates.read(e.signals.imitation),
    relativeImitation: (e) => relative(e.candidates.read(e.signals.imitation)),
    peerCount: (e) => e.peerVotes.sum(() => 1),
    peerShare: (e) => e.peerVotes.share(() => 1, 1),
    peerFocus: (e) => e.peerVotes.share((i) => 1 / size(e, e.peers[i].post)),
    peerRecency: (e) => e.peerVotes.share((i) => retention(Math.abs(gapOf(e, i)) + DAY, 0.5)),
    nearestUse: (e) => e.peerVotes.max((i) => 1 / (1 + Math.abs(gapOf(e, i)))),
    earlierPeers: (e) => e.peerVotes.share((i) => +(gapOf(e, i) <= 0), 0.5),
    laterPeers: (e) => e.peerVotes.share((i) => +(gapOf(e, i) > 0), 0.5),
    peerPlace: (e) => perPeerTag(e, (_, j) => 1 / (j + 1) / e.peers.length),
    peerDeliberate: (e) => perPeerTag(e, (i, j) => (1 - e.peers[i].habits[j]) ** 2 / (e.peers.length + 1)),
    peerHabit: (e) => ratio(perPeerTag(e, (i, j) => e.peers[i].habits[j]), e.peerVotes.sum(() => 1), -1, 0.001),
    bllC: (e) => e.candidates.map((t) => e.signals.imitation.values[t] + e.signals.baseLevel.values[t]),
    both: (e) => relative(e.candidates.map((t) => (e.signals.imitation.values[t] + 0.3 * e.signals.afterResourceTags.values[t] + 0.002) * Math.sqrt(e.signals.frequency.values[t] + e.signals.baseLevel.values[t] + 0.001))),
  },
  similarUsers: {
    similarPeers: (e) => e.peerVotes.share((i) => e.peers[i].userSimilarity ** 2, 0.01),
    mostSimilarPeer: (e) => e.peerVotes.max((i) => e.peers[i].userSimilarity),
    familiarPosts: (e) => e.peerVotes.share((i) => e.peers[i].familiarity ** 2, 0.01),
    mostFamiliarPost: (e) => e.peerVotes.max((i) => e.peers[i].familiarity),
    knownPost: (e) => e.peerVotes.max((i) => { const t = e.peers[i].tags; let n = 0; for (const x of t) if (e.signals.frequency.has(x)) n++; return n / (t.length + 1); }),
    agreeingPeers: (e) => e.peerVotes.share((i) => agreementOf(e, i) ** 2, 0.02),
    mostAgreeingPeer: (e) => e.peerVotes.max((i) => agreementOf(e, i)),
    sharedResources: (e) => e.peerVotes.max((i) => e.agreements[i].resources),
    peersOtherPosts: (e) => { const s = e.signals.scratch; s.clear(); for (const p of e.peers) for (const o of p.around) if (o !== p.post) s.addToRow(e.folksonomy.posts.tags, o, 1 / p.around.length / e.peers.length); return e.candidates.read(s); },
  },
  similarResources: {
    similarResources: (e) => e.precedentVotes.share((i) => e.precedents[i].resourceSimilarity ** 2, 0.05),
    closestResources: (e) => e.precedentVotes.share((i) => { const s = e.precedents[i].resourceSimilarity ** 2; return s * s * s; }, 0.001),
    recentSimilarResources: (e) => e.precedentVotes.share((i) => (e.precedents[i].resourceSimilarity + 0.05) ** 2 * retention(e.ownAges[i] + HOUR, 0.5) / Math.sqrt(i + 1)),
    mostSimilarResource: (e) => e.precedentVotes.max((i) => e.precedents[i].resourceSimilarity),
    relativeSimilarResource: (e) => relative(e.precedentVotes.max((i) => e.precedents[i].resourceSimilarity)),
    meanSimilarity: (e) => ratio(e.precedentVotes.sum((i) => e.precedents[i].resourceSimilarity), e.precedentVotes.sum((i) => +(e.precedents[i].offered.length > 0)), 0.1, 0.1),
    sameAudience: (e) => e.precedentVotes.share((i) => e.precedents[i].audienceSimilarity ** 2, 0.02),
    matchingPosts: (e) => e.ownVotes.share((i) => e.ownMatches[i] ** 2, 0.05),
    bestMatchingPost: (e) => e.ownVotes.max((i) => e.ownMatches[i]),
    similarOwn: (e) => relative(e.candidates.read(e.signals.similarOwn)),
    offered: (e) => offers(e, (_, s) => s),
    uptake: (e) => ratio(offers(e, (t) => +t), offers(e, () => 1), 0.3, 1),
    expectedUptake: (e) => { const u = ratio(offers(e, (t) => +t), offers(e, (_, s) => s), 0.5, 1); return e.peerVotes.share(() => 1, 0.5).map((s, i) => s * u[i]); },
    unprompted: (e) => { const t = offers(e, (t) => +t), o = offers(e, () => 1); return e.precedentVotes.sum(() => 1).map((n, i) => (n - t[i]) / (e.precedents.length - o[i] + 1)); },
    taste: (e) => e.candidates.read(e.signals.taste),
  },
  association: {
    withResourceTags: (e) => e.candidates.read(e.signals.withResourceTags),
    afterResourceTags: (e) => e.candidates.read(e.signals.afterResourceTags),
    relativeAfter: (e) => relative(e.candidates.read(e.signals.afterResourceTags)),
    afterLift: (e) => e.candidates.map((t) => (e.signals.afterResourceTags.values[t] + e.signals.withResourceTags.values[t]) / (e.folksonomy.tagCounts[t] + 5) * e.folksonomy.postCount),
    withRecentTags: (e) => e.candidates.read(e.signals.withRecentTags),
    afterRecentTags: (e) => e.candidates.read(e.signals.afterRecentTags),
    resourceVariants: (e) => variants(e, "imitation"),
    userVariants: (e) => variants(e, "frequency"),
  },
  neu: {
    fitSame: (e) => fit(e, e.statistics.inSamePost, e.signals.theme),
    fitNext: (e) => fit(e, e.statistics.byNextUser, e.signals.theme),
    relFitNext: (e) => relative(fit(e, e.statistics.byNextUser, e.signals.theme)),
    fitUser: (e) => fit(e, e.statistics.inSamePost, e.signals.profile),
    fitTimesHabit: (e) => { const a = fit(e, e.statistics.byNextUser, e.signals.theme); const b = e.ownVotes.share((i) => 1 / Math.sqrt(i + 2), 0.5); return a.map((v, i) => v * v * b[i]); },
    translation: (e) => { const n = e.signals.scratch; n.clear(); const im = e.signals.imitation.values;
      for (const p of e.precedents) p.offered.forEach((c, j) => { if (im[c] > 0) n.add(c, p.shares[j]); });
      return e.precedentVotes.sum((i) => { const p = e.precedents[i]; let w = 0; p.offered.forEach((c, j) => { if (im[c] > 0) w += im[c] * p.shares[j] / (n.values[c] + 0.5); }); return w; }); },
    contrast: (e) => { const best = e.precedentVotes.max((i) => e.precedents[i].resourceSimilarity); return best.map((b) => { if (b < 0) return -1; let n = 0; for (const p of e.precedents) if (p.resourceSimilarity > b) n++; return n; }); },
    gramsResource: (e) => grams(e, e.signals.imitation),
    gramsUser: (e) => grams(e, e.signals.baseLevel),
    nameLength: (e) => e.candidates.map((t) => e.folksonomy.tags.nameOf(t).length),
    lengthGap: (e) => { let m = 0; const f = e.signals.baseLevel; const o = e.folksonomy.tags.data.texts.offsets; for (let i = 0; i < f.size; i++) m += f.values[f.tags[i]] * Math.log(o[f.tags[i] + 1] - o[f.tags[i]]); return e.candidates.map((t) => Math.log(o[t + 1] - o[t]) - m); },
    popGap: (e) => { let m = 0; const f = e.signals.baseLevel; for (let i = 0; i < f.size; i++) m += f.values[f.tags[i]] * Math.log(e.statistics.users[f.tags[i]]); return e.candidates.map((t) => Math.log(e.statistics.users[t]) - m); },
    userPop: (e) => { let m = 0; const f = e.signals.baseLevel; for (let i = 0; i < f.size; i++) m += f.values[f.tags[i]] * Math.log(e.statistics.users[f.tags[i]]); return m; },
    missedOffers: (e) => offers(e, (t, s, i) => (t ? 0 : s / Math.sqrt(i + 1))),
  },
  popularity: {
    popularity: (e) => e.candidates.map((t) => e.folksonomy.tagCounts[t] / e.folksonomy.postCount),
    tagUsers: (e) => e.candidates.map((t) => e.statistics.users[t]),
    usesPerUser: (e) => e.candidates.map((t) => e.folksonomy.tagCounts[t] / e.statistics.users[t]),
    stickiness: (e) => e.candidates.map((t) => (e.statistics.repeats[t] + 0.5) / (e.folksonomy.tagCounts[t] + 2)),
    consensus: (e) => e.candidates.map((t) => { const r = e.statistics.byNextUser; for (let x = r.offsets[t]; x < r.offsets[t + 1]; x++) if (r.values[x] === t) return r.weights[x]; return 0; }),
    lastWeek: (e) => between(e, -7 * DAY, 0),
    lastMonths: (e) => between(e, -120 * DAY, 0).map((n, i) => n / (e.folksonomy.tagCounts[e.candidates.tags[i]] + 2)),
    nextMonth: (e) => between(e, 0, 40 * DAY),
    earlierShare: (e) => e.candidates.map((t) => (before(e, t, now(e)) - e.statistics.times.offsets[t]) / e.folksonomy.tagCounts[t]),
  },
  text: {
    titleNames: (e) => e.candidates.read(e.signals.titleNames),
    titleWords: (e) => e.candidates.read(e.signals.titleWords),
    descriptionNames: (e) => e.candidates.read(e.signals.descriptionNames),
    descriptionWords: (e) => e.candidates.read(e.signals.descriptionWords),
  },
};
export const FEATURES = Object.entries(GROUPS).flatMap(([group, f]) => Object.entries(f).map(([name, of]) => ({ name, group, of })));
export function describe(e: Evidence): FeatureTable {
  const size = e.candidates.tags.length;
  const values = new Float32Array(size * FEATURES.length);
  FEATURES.forEach(({ of }, f) => { const v = of(e); if (typeof v === "number") values.fill(v, f * size, (f + 1) * size); else values.set(v, f * size); });
  return { size, values };
}
