import { compareArms, type ArmEstimate } from "../../evaluation/studies/compare-arms.ts";
import { defineTask, type Task } from "../task.ts";

export const compareStudyArms: Task<readonly Float64Array[], ArmEstimate[]> = defineTask({
  module: import.meta.url,
  name: "compare a study's arms",
  lane: "heavy",
  run: compareArms,
});
