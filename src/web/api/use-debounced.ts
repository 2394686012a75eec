import { useEffect, useState } from "react";

const PAUSE_MILLISECONDS = 300;

/** A JSON value as it was when typing last paused, so that not every key asks the server. */
export function useDebounced<Value>(value: Value): { settled: Value; isSettled: boolean } {
  const text = JSON.stringify(value);
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [text]);
  return { settled: JSON.parse(settled) as Value, isSettled: settled === text };
}
