import type { Navigation } from "../../trails/navigation.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import { defineTask } from "../task.ts";

export const fingerprintTask = defineTask({
  module: import.meta.url,
  lane: "heavy",
  name: "fingerprint of trails",
  async run({ snapshot, navigation }: { snapshot: Snapshot; navigation: Navigation }) {
    const { navigationFingerprint } =
      await import("../../reports/trails/navigation-fingerprint.ts");
    return { fingerprint: navigationFingerprint(folksonomyOf(snapshot), navigation) };
  },
});
