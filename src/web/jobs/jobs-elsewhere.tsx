import type { ReactNode } from "react";
import { To, useAddress } from "../state/address.tsx";
import { useJobNews, useJobRecords } from "./job-store.ts";

const ENDINGS = { SUCCEEDED: "is done", FAILED: "has failed", CANCELLED: "was cancelled" };

/** Links to the jobs of other views that are under way, or have ended unseen. */
export function JobsElsewhere(): ReactNode {
  const address = useAddress();
  const [records, news] = [useJobRecords(), useJobNews()];
  const links = Object.entries(records).flatMap(([slot, record]) => {
    if (!record || record.isSeen) return [];
    const { title, place, isFinished } = record;
    if (Object.entries(place).every(([name, value]) => address.get(name) === value)) return [];
    const status = news[slot]?.job?.status as keyof typeof ENDINGS | undefined;
    return (
      <To key={slot} place={place} resumes className={isFinished ? undefined : "under-way"}>
        {title} {isFinished ? ENDINGS[status ?? "FAILED"] : "is under way"}
      </To>
    );
  });
  return (
    <div className="jobs-elsewhere" aria-live="polite">
      {links}
    </div>
  );
}
