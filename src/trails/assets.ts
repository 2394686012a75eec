const EXTENSIONS = {
  "style sheets": "css less scss",
  scripts: "js mjs cjs map wasm",
  images: "png apng jpg jpeg jfif gif svg svgz ico cur webp avif bmp tif tiff heic jxl",
  fonts: "woff woff2 ttf otf eot",
  sound: "mp3 wav ogg oga opus flac aac m4a weba mid midi wma",
  video: "mp4 m4v m4s m3u8 webm ogv avi mov mkv mpg mpeg flv swf wmv 3gp",
};

const ASSET_EXTENSIONS = new Set(Object.values(EXTENSIONS).join(" ").split(" "));

/** Whether a path leads to something that browsers fetch by themselves, to show a page. */
export function isAssetPath(path: string): boolean {
  // Java servers append ";jsessionid=…" to a path.
  const end = path.search(/[?#;]/);
  const file = end < 0 ? path : path.slice(0, end);
  const dot = file.lastIndexOf(".");
  return dot >= 0 && ASSET_EXTENSIONS.has(file.slice(dot + 1).toLowerCase());
}
