import { destination, levels, pino, type Logger } from "pino";
import { refuse } from "../basics/refuse.ts";

/** One JSON object a line on standard error, from FOLKSCOPE_LOG_LEVEL up. */
export function serverLog(): Logger {
  const level = process.env.FOLKSCOPE_LOG_LEVEL || "info";
  if (!Object.hasOwn(levels.values, level)) {
    const choices = Object.keys(levels.values).join(", ");
    refuse(`FOLKSCOPE_LOG_LEVEL must be one of ${choices}, not "${level}".`);
  }
  return pino({ level }, destination({ fd: 2, sync: true }));
}
