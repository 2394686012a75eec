import { useMemo, type ReactNode } from "react";
import { download, Downloads } from "./downloads.tsx";
import { useProvenance, type Facts } from "./provenance.ts";

/** A figure about 800 pixels wide then prints at 300 dots an inch across a page. */
const PNG_SCALE = 3;

export interface FigureProps {
  /** Its own title has to name the data set, as `titleOf` does. */
  readonly svg: string;
  /** Shown in its place on a phone. Downloads are always the wide one. */
  readonly narrowSvg?: string;
  readonly description: string;
  /** The downloads are named after the data set, this, and the facts. */
  readonly name: string;
  readonly about?: Facts;
}

/** An SVG shown as an image, in which nothing can run, with its downloads. */
export function Figure({ svg, narrowSvg, description, name, about }: FigureProps): ReactNode {
  const { fileName } = useProvenance(name, about);
  const source = useMemo(() => sourceOf(svg), [svg]);
  const formats = {
    SVG: () => download(`${fileName}.svg`, svg),
    PNG: async () => download(`${fileName}.png`, await pngOf(source)),
  };
  return (
    <figure>
      <picture>
        {narrowSvg && <source media="(width < 36rem)" srcSet={sourceOf(narrowSvg)} />}
        <img src={source} alt={description} />
      </picture>
      <Downloads formats={formats} />
    </figure>
  );
}

function sourceOf(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

async function pngOf(source: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: source });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
