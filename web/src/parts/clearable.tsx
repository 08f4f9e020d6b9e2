// A part whose answers are stored, with a way for the next learner to start afresh.

import { type ComponentChildren, Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import { lasting } from "../store";
import { Button } from "../widgets";

/** `name` begins the name of everything that its children store. */
export function Clearable({
  name,
  children,
}: {
  name: string;
  children: ComponentChildren;
}): JSX.Element {
  const [round, setRound] = useState(0);
  const [isAsked, setAsked] = useState(false);
  const clear = (): void => {
    lasting.clear(`${name}:`);
    setRound(round + 1);
    setAsked(false);
  };
  return (
    <>
      <Fragment key={round}>{children}</Fragment>
      <p class="row small not-printed">
        {isAsked ? "Clear every answer in this part?" : "Your answers are kept in this browser."}
        {isAsked && <Button onClick={clear}>Yes, clear them</Button>}
        <Button onClick={() => setAsked(!isAsked)}>
          {isAsked ? "Keep them" : "Clear my answers"}
        </Button>
      </p>
    </>
  );
}
