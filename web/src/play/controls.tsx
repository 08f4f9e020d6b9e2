// The controls that forms are made of: a text, a menu and a switch.

import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Fault } from "../engine/engine";
import type { Field, Span } from "../engine/protocol";
import { TextBox } from "../textbox";
import { Button, grouped, Notice } from "../widgets";

/** A longer text is folded away, as the browser would go through all of it for every frame. */
const MOST_LINES = 5000;

/** The text of each option of a menu, by its value. */
export type Options = Record<string, string>;

interface ControlProps {
  label: string;
  /** A sentence to stand under it. */
  about?: string;
  value?: string;
  fault?: Fault;
  /** The parts of a text to mark. */
  spans?: Span[];
  onChange: (value: string) => void;
}

/** The attributes that join a control to its label and to what is said about it. */
interface Wiring {
  id: string;
  "aria-invalid": boolean;
  "aria-describedby"?: string;
}

function Labelled({
  label,
  about,
  fault,
  children,
}: ControlProps & { children: (wiring: Wiring) => ComponentChildren }): JSX.Element {
  const id = useId();
  const described = fault || about ? `${id}-about` : undefined;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-invalid": !!fault, "aria-describedby": described })}
      <div id={`${id}-about`}>
        {about && <p class="about">{about}</p>}
        {fault && <Notice>{fault.message}</Notice>}
      </div>
    </div>
  );
}

export function Input(props: ControlProps & { hasLines?: boolean; isCode?: boolean }): JSX.Element {
  const { value = "", hasLines, isCode, spans, onChange } = props;
  const [isWanted, setWanted] = useState(false);
  const lines = value.split("\n").length;
  const rows = isCode ? Math.min(20, Math.max(8, lines + 1)) : Math.min(9, Math.max(3, lines));
  return (
    <Labelled {...props}>
      {(wiring) =>
        lines > MOST_LINES && !isWanted ? (
          <Button onClick={() => setWanted(true)}>{`Edit ${grouped(lines)} lines`}</Button>
        ) : (
          <TextBox
            {...wiring}
            value={value}
            spans={spans}
            rows={hasLines ? rows : undefined}
            isNumbered={isCode}
            onChange={onChange}
          />
        )
      }
    </Labelled>
  );
}

/** Without a value, the first option is chosen. */
export function Select(props: ControlProps & { options: Options }): JSX.Element {
  const { options, value, onChange } = props;
  return (
    <Labelled {...props}>
      {(wiring) => (
        <select
          {...wiring}
          value={value || Object.keys(options)[0]}
          onChange={(event) => onChange(event.currentTarget.value)}
        >
          {Object.entries(options).map(([name, text]) => (
            <option key={name} value={name}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

interface SwitchProps {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

export function Switch({ label, isOn, onChange }: SwitchProps): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={isOn}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** The control for one of the fields that a problem declares. */
export function FieldControl({
  field: { label, control, choices, isAboutReading },
  ...rest
}: Omit<ControlProps, "label"> & { field: Field }): JSX.Element {
  if (control === "switch") {
    const onChange = (isOn: boolean): void => rest.onChange(isOn ? "yes" : "");
    return <Switch label={label} isOn={rest.value === "yes"} onChange={onChange} />;
  }
  if (control === "menu") {
    const empty = isAboutReading ? "as the text shows" : "the default";
    const options = { "": empty, ...Object.fromEntries(choices.map((name) => [name, name])) };
    return <Select label={label} options={options} {...rest} value={rest.value ?? ""} />;
  }
  return (
    <Input label={label} hasLines={control !== "line"} isCode={control === "code"} {...rest} />
  );
}
