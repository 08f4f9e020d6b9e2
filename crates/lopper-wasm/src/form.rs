//! The page's form for a problem. All of it follows from the problem's declaration.

use lopper_model::input::{Input, TEXT};
use lopper_model::{Kind, Need, Piece, Spec, Switch};
use serde::Serialize;

/// What can be typed and chosen for one problem.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Form {
    problem: &'static str,
    title: &'static str,
    /// The search that it opens with.
    example: Input,
    /// The fields that describe the instance.
    fields: Vec<Field>,
    /// The problem's own settings of a search. Two runs side by side can differ in them.
    settings: Vec<Field>,
    /// Its clickable board, if it has one.
    board: Option<Board>,
    /// Its state spaces, with the default first.
    spaces: Vec<Choice>,
    /// Its ways to test a candidate, with the default first.
    tests: Vec<Choice>,
    heuristics: Vec<Choice>,
    /// Whether there is no choice of space or test while a heuristic is on.
    heuristics_fix_the_model: bool,
    /// Whether it can be memoized.
    has_keys: bool,
    /// Whether it has no choice of order, and no brute force.
    only_backtracks: bool,
    /// The field that is analysed as it is typed, if there is one.
    analysed: Option<&'static str>,
}

/// One thing to type, pick or tick.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Field {
    /// Its key in a search.
    name: &'static str,
    label: &'static str,
    control: Control,
    /// What a menu offers. It may also be left empty.
    choices: &'static [&'static str],
    /// Whether it is folded away until it is used.
    is_rare: bool,
    /// Whether it only says how to read a text that could be read in two ways.
    is_about_reading: bool,
    /// Whether a value that has only spaces still counts as given.
    is_verbatim: bool,
}

/// How a field is filled in.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Control {
    Line,
    Lines,
    Code,
    Menu,
    Switch,
}

/// A board whose squares can be clicked.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Board {
    /// The field that holds its text.
    text_field: &'static str,
    /// The field that gives its number of rows while it has no text.
    size_field: &'static str,
    piece: Piece,
}

/// A state space, a test or a heuristic.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Choice {
    name: &'static str,
    /// What it does, in full sentences.
    about: &'static str,
}

impl Form {
    pub fn of(spec: &Spec) -> Self {
        let labelled = |is_per_run| {
            let is_wanted = |it: &&lopper_model::Field| it.is_per_run == is_per_run;
            let fields = spec.fields.iter().filter(|it| !it.label.is_empty());
            fields.filter(is_wanted).map(Field::of).collect::<Vec<_>>()
        };
        // A short field is easy to miss below a long text, so it goes above.
        let is_long = |field: &Field| {
            matches!(field.control, Control::Lines | Control::Code) && !field.is_rare
        };
        let (long, mut fields): (Vec<_>, Vec<_>) = labelled(false).into_iter().partition(is_long);
        fields.extend(long);
        let choice = |&Switch { name, about }: &Switch| Choice { name, about };
        Self {
            problem: spec.name,
            title: spec.title,
            example: spec.inputs().next().unwrap_or_else(|| Input::of(spec.name)),
            fields,
            settings: labelled(true),
            board: Board::of(spec),
            spaces: spec
                .spaces
                .iter()
                .map(|it| Choice { name: it.name, about: it.about })
                .collect(),
            tests: spec.tests.iter().map(choice).collect(),
            heuristics: spec.heuristics.switches().iter().map(choice).collect(),
            heuristics_fix_the_model: spec.heuristics_fix_the_model,
            has_keys: spec.has_keys,
            only_backtracks: spec.only_backtracks,
            analysed: spec.analyser.map(|it| it.subject),
        }
    }
}

impl Field {
    fn of(field: &lopper_model::Field) -> Self {
        let (control, choices) = match field.kind {
            Kind::Choice(choices) => (Control::Menu, choices),
            Kind::Switch => (Control::Switch, &[][..]),
            _ if field.is_code => (Control::Code, &[][..]),
            Kind::File | Kind::Board => (Control::Lines, &[][..]),
            // The command line can take this field from a file too.
            _ if field.key == TEXT => (Control::Lines, &[][..]),
            _ => (Control::Line, &[][..]),
        };
        Self {
            name: field.key,
            label: field.label,
            control,
            choices,
            is_rare: field.is_rare,
            is_about_reading: field.is_about_reading,
            is_verbatim: field.kind == Kind::Verbatim,
        }
    }
}

impl Board {
    fn of(spec: &Spec) -> Option<Self> {
        let text = spec.fields.iter().find(|field| field.kind == Kind::Board)?;
        // The size is the field that is needed only where there is no board.
        let is_replaced = |field: &&lopper_model::Field| match field.need {
            Need::Unless(names) => names.contains(&text.name),
            Need::Optional => false,
        };
        let size = spec.fields.iter().find(is_replaced)?;
        Some(Self { text_field: text.key, size_field: size.key, piece: spec.piece? })
    }
}
