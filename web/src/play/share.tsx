// Ways to pass a search on: a link, and a frame to embed.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { LONGEST_LINK, type Shared, type View, writeLink } from "../link";
import { Button, Notice } from "../widgets";

interface ShareProps {
  title: string;
  shared: Shared;
  view: View;
  /** Ways to save files. */
  children?: ComponentChildren;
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

function Links({ title, shared, view }: ShareProps): JSX.Element {
  const link = writeLink(shared, view);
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
      <Copyable label={view === "solve" ? "Link" : "Link to this step"} text={address(link)} />
      {view !== "solve" && <Copyable label="Embed" text={frame} />}
      {location.protocol === "file:" && (
        <p class="small">
          A link names a file on this computer. Put the file on any web host, and it works for
          everyone.
        </p>
      )}
    </>
  );
}

export function Share({ children, ...links }: ShareProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="share card" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{children ? "Share, embed and export" : "Share"}</summary>
      {isOpen && <Links {...links} />}
      {children}
    </details>
  );
}
