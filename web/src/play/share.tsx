// Ways to take a search out of the page: a link, a frame to embed, and files.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Export } from "../engine/protocol";
import { type Shared, writeLink } from "../link";
import type { Run } from "../player/run";
import { Button, Notice } from "../widgets";

const FILES: [what: Export, label: string, formats: string[]][] = [
  ["picture", "Picture", ["svg", "png"]],
  ["tree", "Tree", ["svg", "png", "dot", "tex", "mmd"]],
  ["boards", "Strip of boards", ["svg", "png"]],
  ["steps", "Table of steps", ["csv", "md", "tex"]],
  ["calls", "Table of calls", ["csv", "md", "tex"]],
];

/** What every browser's canvas can hold. */
const MOST_PIXELS = 16_000_000;

/** Chromium opens no longer address than 2 MiB. */
const LONGEST_LINK = 2_000_000;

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

async function save(
  { engine, search }: Run,
  step: number,
  what: Export,
  format: string,
): Promise<void> {
  const text = await engine.ask("export", { search, step, what, format });
  // Without the mark, a spreadsheet reads the file in a legacy code page.
  const blob =
    format === "png" ? await toPng(text) : new Blob([format === "csv" ? "\ufeff" : "", text]);
  const link = document.createElement("a");
  [link.href, link.download] = [URL.createObjectURL(blob), `${search.problem}-${what}.${format}`];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function Copyable({ label, text }: { label: string; text: string }): JSX.Element {
  const [copied, setCopied] = useState<string>();
  const copy = (): Promise<void> => navigator.clipboard.writeText(text).then(() => setCopied(text));
  return (
    <div class="copyable">
      <label>
        <span>{label}</span>
        <input readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      {isSecureContext && <Button onClick={copy}>{copied === text ? "Copied" : "Copy"}</Button>}
    </div>
  );
}

function Links({ title, shared }: { title: string; shared: Shared }): JSX.Element {
  const link = writeLink(shared);
  if (link.length > LONGEST_LINK) {
    return (
      <Notice>
        This input is too long for a link. To share it, write a page with lopper tree and -o
        FILE.html.
      </Notice>
    );
  }
  const address = (fragment: string): string => new URL(fragment, location.href).href;
  const src = address(writeLink(shared, "embed"));
  const attributes = { src, title, width: "100%", height: "820" };
  const frame = Object.assign(document.createElement("iframe"), attributes).outerHTML;
  return (
    <>
      <Copyable label="Link to this step" text={address(link)} />
      <Copyable label="Embed" text={frame} />
    </>
  );
}

export function Share({ run, shared }: { run: Run; shared: Shared }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const [failure, setFailure] = useState<string>();
  const attempt = (what: Export, format: string) => (): void => {
    setFailure(undefined);
    save(run, shared.step, what, format).catch((error: Error) => setFailure(error.message));
  };
  return (
    <details class="share card" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Share, embed and export</summary>
      {isOpen && (
        <>
          <Links title={run.title} shared={shared} />
          {location.protocol === "file:" && (
            <p class="small">
              These name a file on this computer. Put the file on any web host, and they work for
              everyone.
            </p>
          )}
          {FILES.map(([what, label, formats]) => (
            <div key={what} class="files">
              <span>{label}</span>
              {formats.map((format) => (
                <button
                  key={format}
                  type="button"
                  aria-label={`${label} as .${format}`}
                  onClick={attempt(what, format)}
                >
                  .{format}
                </button>
              ))}
            </div>
          ))}
          {failure && <Notice>{failure}</Notice>}
        </>
      )}
    </details>
  );
}
