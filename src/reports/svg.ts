import { printable } from "./printable.ts";

type Attributes = Readonly<Record<string, string | number | undefined>>;

/** An element whose children are markup. Users' text goes through `svgText`. */
export function svgElement(name: string, attributes: Attributes, ...children: string[]): string {
  const written = Object.entries(attributes).map(([key, value]) => {
    if (value === undefined) return "";
    return ` ${key}="${typeof value === "number" ? +value.toFixed(2) : escaped(value)}"`;
  });
  const start = `<${name}${written.join("")}`;
  return children.length === 0 ? `${start}/>` : `${start}>${children.join("")}</${name}>`;
}

export function svgText(text: string, attributes: Attributes, name: string = "text"): string {
  return svgElement(name, attributes, escaped(text));
}

function escaped(text: string): string {
  return printable(text).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
