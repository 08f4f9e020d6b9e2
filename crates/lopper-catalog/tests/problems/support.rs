//! Loads any problem as the command line does, so that no test names a problem's types.

pub use fastrand::Rng;
pub use lopper::Status;
pub use lopper_model::Summary;
pub use lopper_model::input::{Input, TEXT};
pub use lopper_model::text::joined;
pub use lopper_model::{Request, Solver, Style, Want};
pub use lopper_view::Options;
pub use serde_json::{Value, json};
pub use std::ops::ControlFlow;

use lopper::{Order, Ties, laws};
use lopper_catalog::{PROBLEMS, Problem};
use lopper_model::answer::Verdict;
use lopper_model::input::Fault;
use lopper_model::{AnyModel, Contents, Error, Reading, Watch, Watched};
use lopper_view::Recording;
use std::fmt;

pub const KNAPSACK: &str = "4 15\n10 2\n10 4\n12 6\n18 9\n";
pub const CITIES: &str =
    "inf 20 30 10 11\n15 inf 16 4 2\n3 5 inf 2 4\n19 6 18 inf 3\n16 4 7 16 inf\n";
/// A square with one diagonal.
pub const GRAPH: &str = "p edge 4 5\ne 1 2\ne 2 3\ne 3 4\ne 4 1\ne 1 3\n";

/// An instance, with the input that it was read from and what the reader said.
pub struct Case {
    pub input: Input,
    pub problem: Problem,
    pub how: String,
    pub warnings: Vec<String>,
}

impl fmt::Debug for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.input.0.fmt(formatter)
    }
}

pub trait Load {
    fn load(&self) -> Result<Case, Fault>;
}

impl Load for Input {
    fn load(&self) -> Result<Case, Fault> {
        let Reading { value: problem, how, warnings } = Problem::load(self)?;
        let warnings = warnings.iter().map(Fault::to_string).collect();
        Ok(Case { input: self.clone(), problem, how, warnings })
    }
}

#[track_caller]
pub fn load(input: &Input) -> Case {
    input.load().unwrap_or_else(|fault| panic!("{input:?}: {fault}"))
}

/// `command` is a problem, and any fields as `name=value`.
fn fields(command: &str) -> Input {
    let mut words = command.split_whitespace();
    let input = Input::of(words.next().unwrap());
    words
        .map(|it| it.split_once('=').unwrap())
        .fold(input, |input, (name, value)| input.with(name, value))
}

/// A command such as `color colors=3`, with the text of its file.
pub fn input(command: &str, text: &str) -> Input {
    fields(command).with(TEXT, text)
}

#[track_caller]
pub fn case(command: &str, text: &str) -> Case {
    load(&input(command, text))
}

/// An instance that has no file, such as `queens n=4`.
#[track_caller]
pub fn typed(command: &str) -> Case {
    load(&fields(command))
}

pub fn queens(n: usize) -> Case {
    typed(&format!("queens n={n}"))
}

pub fn sum(weights: &str, target: i128) -> Case {
    load(&Input::of("subset-sum").with("weights", weights).with("target", target))
}

pub fn sum_of_subsets() -> Case {
    sum("11 13 24 7", 31)
}

pub fn sack(text: &str) -> Case {
    case("knapsack layout=value-weight", text)
}

pub fn cities(text: &str) -> Case {
    case("tsp zero=cost negative=cost layout=matrix", text)
}

/// Squares are numbered row by row from 0.
pub fn knight(rows: usize, columns: usize, start: Option<usize>, closed: bool) -> Case {
    let start = start.map(|start| format!("{},{}", start / columns + 1, start % columns + 1));
    let input = Input::of("knight").with("board", format!("{rows}x{columns}"));
    load(&input.maybe("start", start).maybe("closed", closed.then_some("yes")))
}

/// A solution as a file.
pub struct Export {
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

impl Case {
    /// The style that settings such as `space=rows test=scan` ask for.
    pub fn style(&self, settings: &str) -> Style {
        let spec = self.problem.spec;
        spec.style(&fields(&format!("{} {settings}", spec.name))).unwrap().unwrap_or_default()
    }

    /// Every space with every test and every set of heuristics. The textbook's model is first.
    pub fn styles(&self) -> Vec<Style> {
        let (spec, mut styles) = (self.problem.spec, Vec::new());
        let own = spec.heuristics.switches();
        // Of very many sets of heuristics it takes those with at most two on, or at most one off.
        let is_taken = |mask: &usize| {
            own.len() < 7 || !(3..own.len() - 1).contains(&(mask.count_ones() as usize))
        };
        for mask in (0..1usize << own.len()).filter(is_taken) {
            let on = (0..own.len()).filter(|bit| mask >> bit & 1 == 1).map(|bit| own[bit].name);
            let heuristics = spec.heuristics.named(&joined(on, ",")).unwrap();
            for space in [None].into_iter().chain(spec.spaces.iter().skip(1).map(Some)) {
                for test in
                    [None].into_iter().chain(spec.tests.iter().skip(1).map(|it| Some(it.name)))
                {
                    let style = Style { space, test, heuristics };
                    // A problem may offer its spaces and its tests only without heuristics.
                    let is_mixed = mask > 0 && (space.is_some() || test.is_some());
                    // SumOfSub takes only positive numbers.
                    let may_refuse = is_mixed || space.is_some_and(|it| it.name == "sum-of-sub");
                    styles.extend(
                        (!may_refuse || self.problem.model(style).is_ok()).then_some(style),
                    );
                }
            }
        }
        styles
    }

    /// The orders that it can be searched in.
    pub fn orders(&self) -> &'static [Order] {
        use Order::{DSearch, DepthFirst, Fifo, LeastCost};
        match self.problem.spec.only_backtracks {
            true => &[DepthFirst],
            false => &[DepthFirst, Fifo, DSearch, LeastCost(Ties::Newest), LeastCost(Ties::Oldest)],
        }
    }

    #[track_caller]
    pub fn styled(&self, style: Style) -> Box<dyn AnyModel> {
        self.problem.model(style).unwrap_or_else(|error| panic!("{self:?}: {error}"))
    }

    /// The model that settings such as `heuristics=all` ask for.
    pub fn model(&self, settings: &str) -> Box<dyn AnyModel> {
        self.styled(self.style(settings))
    }

    /// What the problem's command uses by default.
    pub fn solver(&self, want: Want) -> Box<dyn Solver> {
        self.problem.solver(want, &|| false).unwrap()
    }

    pub fn essentials(&self) -> Input {
        self.problem.instance.essentials(&self.input)
    }

    /// The first solution as a file, unless there is none or the format cannot hold it.
    pub fn export(&self, extension: &str) -> Option<Export> {
        let mut file = None;
        let solved = self.solver(Want::First).solve(&Request::new(Want::First), &mut |answer| {
            file = answer.export(extension).ok();
            ControlFlow::Continue(())
        });
        solved.unwrap();
        let lopper_model::Export { contents, warnings } = file?;
        let bytes = match contents {
            Contents::Bytes(bytes) => bytes,
            Contents::Picture(scene, title) => {
                lopper_view::scene::file(&scene, &title).ok()?.into()
            }
            Contents::Agenda(agenda) => lopper_view::picture::agenda(&agenda).into(),
            Contents::Folder(_) => return None,
        };
        Some(Export { bytes, warnings })
    }
}

/// The textbook's model.
pub fn plain(case: &Case) -> Box<dyn AnyModel> {
    case.model("")
}

pub trait Show {
    fn record(&self, options: &Options) -> Result<Recording, Error>;
    fn check_solution(&self, text: &str, options: &Options) -> Result<Verdict, Error>;
}

impl Show for dyn AnyModel {
    fn record(&self, options: &Options) -> Result<Recording, Error> {
        lopper_view::record(self, options)
    }

    fn check_solution(&self, text: &str, options: &Options) -> Result<Verdict, Error> {
        lopper_view::check::solution(self, text, options)
    }
}

/// The solutions as JSON, sorted, and the value if there is one.
pub fn solve(solver: &dyn Solver, want: Want) -> (Vec<String>, Option<String>) {
    let mut found = Vec::new();
    let summary = solver.solve(&Request::new(want), &mut |answer| {
        found.push(answer.json().to_string());
        ControlFlow::Continue(())
    });
    found.sort();
    (found, summary.unwrap().value.and_then(|(value, _)| value))
}

/// Holds a model to each of the engine's laws that applies to it.
pub fn assert_lawful(model: &dyn Watch) {
    let (problem, abilities) = (Watched::new(model, 1), model.abilities());
    if abilities.only_backtracks {
        return laws::check_depth_first(&problem);
    }
    laws::check(&problem);
    if abilities.has_costs {
        laws::check_bounds(&problem);
    }
    if abilities.key_bytes.is_some() {
        laws::check_keys(&problem);
    }
}

/// The same for the model of each of these settings.
pub fn assert_laws(case: &Case, settings: &[&str]) {
    settings.iter().for_each(|settings| assert_lawful(&*case.model(settings)));
}

/// A limit on nodes, not on time, shows that a heuristic does its work.
pub fn within(instance: &Case, want: Want, node_limit: u64) -> (Summary, Value) {
    let mut first = Value::Null;
    let summary =
        instance.solver(want).solve(&Request { node_limit, ..Request::new(want) }, &mut |answer| {
            first = answer.json();
            ControlFlow::Continue(())
        });
    (summary.unwrap(), first)
}

/// Every example of every problem. Each is printed as it is reached, so that a failure names it.
pub fn examples() -> impl Iterator<Item = Case> {
    let inputs = PROBLEMS.iter().flat_map(|spec| spec.inputs());
    inputs.map(|input| load(&input)).inspect(|case| println!("{case:?}"))
}
