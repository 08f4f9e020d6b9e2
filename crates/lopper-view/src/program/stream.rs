//! Reads and writes the stream of JSON lines. `docs/your-code.md` describes it.

use super::{Call, Calls, Preface, Program, Tally, state};
use lopper_model::text::{counted, joined, raw_lines};
use lopper_model::{Error, Reading};
use serde::Deserialize;
use serde_json::{Map, Value, json};

const VERSION: u64 = 1;

/// The calls that are kept whole.
const WHOLE: usize = 50_000;

const KINDS: [&str; 6] = ["call", "prune", "solution", "return", "raise", "hidden"];

fn take(event: &mut Map<String, Value>, key: &str) -> Value {
    event.remove(key).unwrap_or_default()
}

fn number(value: Value, key: &str) -> Result<u64, String> {
    let none = value.is_null().then_some(0);
    value.as_u64().or(none).ok_or_else(|| format!("\"{key}\" must be a whole number"))
}

fn preface(event: Map<String, Value>) -> Result<Preface, String> {
    if let Some(version) = event.get("version").filter(|&it| it != VERSION) {
        return Err(format!("this is of version {version}, and lopper reads version {VERSION}"));
    }
    Preface::deserialize(Value::Object(event)).map_err(|why| why.to_string())
}

fn add(mut event: Map<String, Value>, calls: &mut Calls<Call>) -> Result<(), String> {
    let mut kinds = KINDS.into_iter().filter(|&it| event.contains_key(it));
    let (Some(kind), None) = (kinds.next(), kinds.next()) else {
        return Err(
            "an event needs just one of \"call\", \"prune\", \"solution\" and \"return\"".into()
        );
    };
    let (value, line) =
        (take(&mut event, kind), number(take(&mut event, "line"), "line")? as usize);
    let mut text = |key: &str| event.remove(key).map(|it| state::text(&it));
    let (label, why) = (text("label").unwrap_or_default(), text("why"));
    let state = take(&mut event, "state");
    let begun = |text: String, state| Call {
        text,
        label,
        lines: [line, 0],
        states: [state, Value::Null],
        ..Call::default()
    };
    match kind {
        "call" => calls.open(begun(state::text(&value), state)),
        "prune" => {
            let refusal = why.or(Some("it is ruled out".into()));
            calls.leaf(Call { refusal, ..begun(state::text(&value), state) }, false);
        }
        "solution" => match calls.current() {
            Some((own @ Call { solution: None, .. }, true)) => {
                own.solution = Some(value);
                calls.solve();
            }
            _ => calls
                .leaf(Call { solution: Some(value), ..begun("a solution".into(), state) }, true),
        },
        "hidden" => {
            let solutions = number(take(&mut event, "solutions"), "solutions")?;
            calls.skip(Tally { calls: number(value, kind)?, solutions });
        }
        _ => {
            if let Some((own, _)) = calls.current() {
                (own.lines[1], own.states[1]) = (line, state);
                if kind == "raise" { own.error = state::text(&value) } else { own.result = value }
            }
            if !calls.close() {
                return Err("it returns, but no call is open".into());
            }
        }
    }
    Ok(())
}

fn line(
    kind: &'static str,
    value: Value,
    more: impl IntoIterator<Item = (&'static str, Value)>,
) -> String {
    let more = more.into_iter().filter(|it| !(it.1.is_null() || it.1 == "" || it.1 == 0));
    Value::from_iter([(kind, value)].into_iter().chain(more)).to_string()
}

impl Program {
    /// Reads a stream. A line that is no JSON object is the program's own output, and is passed over.
    ///
    /// # Errors
    /// If an event cannot be read or cannot happen where it stands, or if there is none.
    pub fn read(text: &str) -> Result<Reading<Self>, Error> {
        let (mut calls, mut first, mut events) = (Calls::new(Call::default(), WHOLE), None, 0);
        let (mut warnings, mut others) = (Vec::new(), None::<(usize, usize)>);
        let lines = raw_lines(text).map(|it| it.trim().trim_start_matches('\u{feff}'));
        let mut lines = lines.zip(1..).filter(|it| !it.0.is_empty()).peekable();
        while let Some((line, number)) = lines.next() {
            let fault = |why: String| Error::Line(number, why);
            let is_meant = line.starts_with('{') && line.contains(['"', '\'']) || line == "{";
            match serde_json::from_str::<Map<String, Value>>(line.trim_end_matches(',')) {
                _ if !is_meant => others.get_or_insert((number, 0)).1 += 1,
                Ok(event) if events == 0 && event.contains_key("version") => {
                    first = Some(preface(event).map_err(fault)?)
                }
                Ok(event) => {
                    add(event, &mut calls).map_err(fault)?;
                    events += 1;
                }
                Err(why) if why.is_eof() && events > 0 && lines.peek().is_none() => {
                    warnings.push(format!("line {number} is cut short, and is left out"));
                }
                Err(why) => {
                    let column = why.column();
                    return Err(fault(format!(
                        "column {column}: this is not JSON; put each event on one line, with its texts in double quotes"
                    )));
                }
            }
        }
        if events == 0 && first.is_none() {
            return Err(Error::Input(
                "there is no event; print lines such as {\"call\": \"place(0)\"}".into(),
            ));
        }
        warnings.extend(others.map(|(first, count)| {
            format!("left out {} with no event, from line {first} on", counted(count, "line"))
        }));
        let value = Self::new(first.unwrap_or_default(), calls);
        let calls = || value.calls.iter().filter(|it| it.total.calls > 0);
        let never_returns =
            calls().count() > 2 && calls().all(|it| it.is_open) && value.preface.stopped.is_empty();
        warnings.extend(
            never_returns.then(|| "no call returns, so each is drawn below the one before".into()),
        );
        Ok(Reading { how: counted(value.total.calls, "call"), value, warnings })
    }

    /// A stream of the calls that are kept.
    pub fn write(&self) -> String {
        let mut lines =
            vec![json!(Preface { version: VERSION, ..self.preface.clone() }).to_string()];
        let mut open = Vec::<usize>::new();
        for (node, depth) in self.calls.iter().map(|it| it.depth).chain([0]).enumerate() {
            while let Some(done) = open.pop_if(|it| self.calls[*it].depth >= depth) {
                lines.extend(self.ending(done));
            }
            let Some(kept) = self.calls.get(node) else { break };
            let Call {
                text, label, refusal, solution, lines: [number, _], states: [state, _], ..
            } = &kept.details;
            let more = || {
                [
                    ("label", json!(label)),
                    ("why", json!(refusal)),
                    ("line", json!(number)),
                    ("state", state.clone()),
                ]
            };
            let is_call = kept.total.calls > 0 && !(node == 0 && self.has_made_root);
            lines.extend(
                (is_call || refusal.is_some())
                    .then(|| line(if is_call { "call" } else { "prune" }, json!(text), more())),
            );
            lines.extend(solution.clone().map(|it| {
                if is_call {
                    json!({"solution": it}).to_string()
                } else {
                    line("solution", it, more())
                }
            }));
            let Tally { calls, solutions } = kept.hidden;
            lines.extend(
                (calls > 0 || solutions > 0)
                    .then(|| json!({"hidden": calls, "solutions": solutions}).to_string()),
            );
            open.extend(is_call.then_some(node));
        }
        joined(lines, "\n") + "\n"
    }

    fn ending(&self, node: usize) -> Option<String> {
        let Call { result, error, lines: [_, number], states: [_, state], .. } = self.call(node);
        let (kind, value) =
            if error.is_empty() { ("return", result.clone()) } else { ("raise", json!(error)) };
        let more = [("line", json!(number)), ("state", state.clone())];
        (!self.calls[node].is_open).then(|| line(kind, value, more))
    }
}
