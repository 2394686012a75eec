import { useMemo, useRef, type ReactNode } from "react";
import { download } from "./download.ts";

/** A figure about 800 pixels wide then prints at 300 dots an inch across a page. */
const PNG_SCALE = 3;

/** An SVG shown as an image, in which nothing can run, with its downloads. */
export function Figure({
  svg,
  name,
  description,
}: {
  svg: string;
  name: string;
  description: string;
}): ReactNode {
  const image = useRef<HTMLImageElement>(null);
  const source = useMemo(() => `data:image/svg+xml,${encodeURIComponent(svg)}`, [svg]);

  async function downloadPng(shown: HTMLImageElement): Promise<void> {
    await shown.decode();
    const canvas = new OffscreenCanvas(
      shown.naturalWidth * PNG_SCALE,
      shown.naturalHeight * PNG_SCALE,
    );
    canvas.getContext("2d")?.drawImage(shown, 0, 0, canvas.width, canvas.height);
    download(`${name}.png`, await canvas.convertToBlob());
  }

  return (
    <figure>
      <img ref={image} src={source} alt={description} />
      <div className="downloads">
        Download
        <button type="button" onClick={() => download(`${name}.svg`, svg)}>
          SVG
        </button>
        <button type="button" onClick={() => image.current && void downloadPng(image.current)}>
          PNG
        </button>
      </div>
    </figure>
  );
}
