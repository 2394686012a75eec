import type { ProtocolInput, SplitName } from "../../generated/web/operations.ts";

export const SPLITS: Record<SplitName, string> = {
  LEAVE_LAST_OUT: "Leave last out",
  TIME_CUT: "Global time cut",
  PER_USER_SHARE: "Each user's latest share",
};

/** The protocol in a run's manifest, in a few words. */
export function protocolOf(manifest: string): string {
  const { split, ...others } = (JSON.parse(manifest) as { settings: { protocol: ProtocolInput } })
    .settings.protocol;
  const settings = Object.entries(others)
    .filter(([name, value]) => value !== null && !(name === "core" && value === 1))
    .map(([name, value]) => `${name} ${JSON.stringify(value)}`);
  return [SPLITS[split ?? "LEAVE_LAST_OUT"], ...settings].join(", ");
}
