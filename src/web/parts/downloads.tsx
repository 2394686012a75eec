import { useContext, useEffect, useRef, type ReactNode } from "react";
import { AreResultsLoading } from "./results.tsx";

export function download(name: string, content: Blob | string): void {
  const url = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** A button for each format. One that is pressed while results load waits for the new ones. */
export function Downloads({ formats }: { formats: Record<string, () => unknown> }): ReactNode {
  const isLoading = useContext(AreResultsLoading);
  const wanted = useRef<string>(undefined);
  function serve(): void {
    if (!wanted.current || isLoading) return;
    formats[wanted.current]();
    wanted.current = undefined;
  }
  useEffect(serve);
  return (
    <div className="downloads">
      Download
      {Object.keys(formats).map((format) => (
        <button
          key={format}
          type="button"
          className="small"
          onClick={() => {
            wanted.current = format;
            serve();
          }}
        >
          {format}
        </button>
      ))}
    </div>
  );
}
