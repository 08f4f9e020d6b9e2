// Small pieces that every part of the page uses.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Illustration, Verdict } from "./engine/protocol";

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  back: "m15 6-6 6 6 6",
  next: "m9 6 6 6-6 6",
  first: "M6 6v12M18 6l-6 6 6 6",
  last: "M18 6v12M6 6l6 6-6 6",
  in: "M12 6v12M6 12h12",
  out: "M6 12h12",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  follow: "M12 3v4M12 17v4M3 12h4M17 12h4M12 7a5 5 0 1 0 .01 0",
  fold: "M12 5 4 19h16z",
  unfold: "M12 4v6M5 20v-5l7-5 7 5v5M12 10v10",
  theme: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
  logo: "M12 4 5 20M12 4l4 9M17 17l5 5m0-5-5 5",
} as const;

export function Icon({ name }: { name: keyof typeof ICONS }): JSX.Element {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: keyof typeof ICONS;
  label: string;
  onClick: () => void;
  primary?: boolean;
  pressed?: boolean;
}

export function IconButton({
  icon,
  label,
  onClick,
  primary,
  pressed,
}: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={primary ? "square primary" : "square"}
      aria-label={label}
      aria-pressed={pressed}
      title={label}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

interface ButtonProps {
  onClick: () => void;
  children: ComponentChildren;
  primary?: boolean;
  pressed?: boolean;
}

export function Button({ onClick, children, primary, pressed }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={primary ? "primary" : undefined}
      aria-pressed={pressed}
      onClick={onClick}
    >
      {children}
    </button>
  );
}

interface PictureProps {
  drawing: Illustration;
  /** Hears of a click on the place of a learner's move. Each move has a button too. */
  onMove?: (move: number) => void;
}

export function Picture({ drawing, onMove }: PictureProps): JSX.Element {
  const click = ({ target }: Event): void => {
    const move = (target as SVGElement).dataset.move;
    if (move !== undefined) onMove?.(Number(move));
  };
  return (
    <svg
      class="picture"
      role="img"
      aria-label={drawing.description}
      viewBox={`0 0 ${drawing.width} ${drawing.height}`}
      style={{ "--shape": drawing.width / drawing.height }}
      onPointerUp={click}
    >
      {drawing.layers.map((layer, place) => (
        // The engine has escaped all text in it.
        <g key={place} dangerouslySetInnerHTML={{ __html: layer }} />
      ))}
    </svg>
  );
}

/** It is always in the page, so that a screen reader hears when it is filled. */
export function Mark({ verdict }: { verdict?: Verdict }): JSX.Element {
  return (
    <p class={`mark ${verdict ? (verdict.right ? "right" : "wrong") : ""}`} role="status">
      {verdict && (
        <>
          <strong>{verdict.right ? "✓ Right." : "✗ Not quite."}</strong> {verdict.reason}
        </>
      )}
    </p>
  );
}

export function Notice({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="notice" role="alert">
      {children}
    </p>
  );
}

const GROUPED = new Intl.NumberFormat("en");

export function grouped(number: number): string {
  return GROUPED.format(number);
}

interface DisclosureProps {
  summary: string;
  /** It opens when this becomes true. Only the user ever closes it. */
  opensIf?: boolean;
  class?: string;
  children: ComponentChildren;
}

export function Disclosure({ summary, opensIf, children, ...rest }: DisclosureProps): JSX.Element {
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (opensIf && details.current) details.current.open = true;
  }, [opensIf]);
  return (
    <details ref={details} {...rest}>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}

interface FilesProps {
  label: string;
  formats: string[];
  /** If it fails, its message is shown. */
  onSave: (format: string) => Promise<unknown>;
}

/** A button for each format that something can be saved in. */
export function Files({ label, formats, onSave }: FilesProps): JSX.Element {
  const [failure, setFailure] = useState<string>();
  const attempt = (format: string) => (): void => {
    setFailure(undefined);
    onSave(format).catch((error: Error) => setFailure(error.message));
  };
  return (
    <div class="files">
      <span>{label}</span>
      {formats.map((format) => (
        <button
          key={format}
          type="button"
          aria-label={`${label} as .${format}`}
          onClick={attempt(format)}
        >
          .{format}
        </button>
      ))}
      {failure && <Notice>{failure}</Notice>}
    </div>
  );
}
