// Hands files to the browser to save.

/** What every browser's canvas can hold. */
const MOST_PIXELS = 16_000_000;

async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(
    2,
    Math.sqrt(MOST_PIXELS / width / height),
    16_000 / Math.max(width, height),
  );
  if (scale < 0.6) throw new Error("It is too large for a PNG. Save it as SVG.");
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/** For a PNG, the contents are SVG. */
export async function save(
  name: string,
  format: string,
  contents: string | number[],
): Promise<void> {
  // Without the mark, a spreadsheet reads the file in a legacy code page.
  const mark = format === "csv" ? "\ufeff" : "";
  const parts = typeof contents === "string" ? [mark, contents] : [Uint8Array.from(contents)];
  const blob = format === "png" ? await toPng(`${contents}`) : new Blob(parts);
  const link = document.createElement("a");
  [link.href, link.download] = [URL.createObjectURL(blob), `${name}.${format}`];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** One picture of several, each under its heading. */
export function sideBySide(pictures: [heading: string, svg: string][]): string {
  const [HEADING, GAP, LETTER] = [44, 24, 11];
  const make = (name: string, attributes: Record<string, string | number>): Element => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, `${value}`);
    return element;
  };
  const parts = [make("rect", { width: "100%", height: "100%", fill: "#fff" })];
  let [x, height] = [GAP, 0];
  for (const [heading, svg] of pictures) {
    const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    const text = make("text", { x, y: HEADING - 12, "font-size": 18, "font-weight": "bold" });
    text.textContent = heading;
    picture.setAttribute("x", `${x}`);
    picture.setAttribute("y", `${HEADING}`);
    parts.push(text, picture);
    x += Math.max(Number(picture.getAttribute("width")), LETTER * heading.length) + GAP;
    height = Math.max(height, HEADING + Number(picture.getAttribute("height")));
  }
  const whole = make("svg", {
    width: x,
    height,
    viewBox: `0 0 ${x} ${height}`,
    "font-family": "sans-serif",
  });
  whole.append(...parts);
  return new XMLSerializer().serializeToString(whole);
}
