//! The words and pictures of job sequencing.

use super::list::{Job, with_ends};
use super::model::{Decision, Heuristic, Late, Sequencing, State};
use crate::common::items;
use lopper::{Cost, Solution};
use lopper_model::scene::{Ground, Scene, Spot};
use lopper_model::text::{counted, joined};
use lopper_model::{At, Describe, Diagnose, Draw, Error, Export, Overview, Present, Script};
use serde_json::Value;

/// The headings of a schedule. The name is last, as it may have any width.
pub(super) const SCHEDULE: [&str; 4] = ["start", "end", "deadline", "job"];

impl Sequencing {
    pub(super) fn time(&self, units: i64) -> String {
        self.list.time_scale.write(units.into())
    }

    pub(super) fn name(&self, job: &Job, base: usize) -> String {
        let noun = if self.list.names.are_given() { "" } else { "job " };
        format!("{noun}{}", self.list.names.of(job.number, base))
    }

    /// Says that a job would end too late.
    pub(super) fn lateness(&self, job: &Job, end: i64, base: usize) -> String {
        let (name, end, deadline) = (self.name(job, base), self.time(end), self.time(job.deadline));
        format!("{name} would end at {end}, after its deadline of {deadline}")
    }

    /// For each job of the file, whether it is chosen.
    fn chosen(&self, state: &State) -> Vec<bool> {
        let mut chosen = vec![false; self.jobs.len()];
        state.schedule.iter().for_each(|job| chosen[job.number] = true);
        chosen
    }

    /// The places in the file of the jobs that are chosen, or of the others.
    fn numbers(&self, state: &State, are_chosen: bool) -> impl Iterator<Item = usize> {
        (0..).zip(self.chosen(state)).filter(move |it| it.1 == are_chosen).map(|it| it.0)
    }

    /// When each chosen job runs, as a table.
    fn schedule(&self, state: &State) -> impl Iterator<Item = String> {
        let row = |(job, end): (Job, i64)| {
            let [start, end, deadline] =
                [end - job.time, end, job.deadline].map(|it| self.time(it));
            [start, end, deadline, self.list.names.of(job.number, 1)]
        };
        let mut rows = Vec::from_iter(with_ends(state.schedule.iter().copied()).map(row));
        if !rows.is_empty() {
            rows.insert(0, SCHEDULE.map(String::from));
        }
        let [a, b, c] = [0, 1, 2].map(|at| rows.iter().map(|row| row[at].len()).max().unwrap_or(0));
        rows.into_iter().map(move |[start, end, due, name]| {
            format!("  {start:>a$}  {end:>b$}  {due:>c$}  {name}")
        })
    }
}

impl Describe for Sequencing {
    fn overview(&self) -> Overview {
        let (method, heuristics) = (self.method, self.method.heuristics);
        let tuples = match (method.variable, method.is_by_deadline()) {
            (true, false) => "Variable tuples: xk is the k-th job chosen.",
            (true, true) => {
                "Variable tuples: xk is the k-th job chosen, in the order of the deadlines."
            }
            (false, false) => "Fixed tuples: xk is 1 if job k is chosen, and 0 if not.",
            (false, true) => {
                "Fixed tuples: xk is 1 if the job with the k-th deadline is chosen, and 0 if not."
            }
        };
        let bounds = match (heuristics.has(Heuristic::Table), heuristics.has(Heuristic::Fractional))
        {
            (true, _) => {
                "ĉ and u add to the penalty of the jobs passed over what a table gives for the rest."
            }
            (_, true) => {
                "ĉ is the penalty of the jobs passed over, and of those that the rest must lose. u is the penalty of all jobs not chosen."
            }
            _ => {
                "ĉ is the penalty of the jobs passed over, and u is the penalty of all jobs not chosen."
            }
        };
        let test = "A node is infeasible if its jobs, run earliest deadline first, do not all end on time.";
        Overview {
            title: format!("Sequencing {} with deadlines", counted(self.jobs.len(), "job")),
            remarks: [tuples, bounds, test]
                .map(String::from)
                .into_iter()
                .chain(
                    self.list
                        .names
                        .are_given()
                        .then(|| "The jobs are numbered in the order of the file.".into()),
                )
                .chain(heuristics.remark())
                .collect(),
            script: Script {
                name: "schedule",
                level: "k",
                done: "these jobs are the best yet",
                each: if method.variable { "later job" } else { "way to decide job k" },
                refused: "a job would be late",
                choose: if method.variable { "add that job" } else { "take or leave job k" },
                undo: "forget that choice",
            },
            value_name: if self.list.has_profits { "lost profit" } else { "penalty" },
            routines: ["Schedule", "Feasible"],
            ..Overview::default()
        }
    }

    fn value(&self, at: At<State>, Decision { place, taken }: Decision) -> String {
        if self.method.variable { self.jobs[place].number + at.base } else { taken.into() }
            .to_string()
    }

    fn attempt(&self, at: At<State>, Decision { place, taken }: Decision) -> String {
        format!(
            "{} {}",
            if taken { "taking" } else { "leaving" },
            self.name(&self.jobs[place], at.base)
        )
    }

    fn refusal(&self, at: At<State>, _: Decision, Late { job, end }: &Late) -> String {
        format!("infeasible, as {}", self.lateness(job, *end, at.base))
    }

    fn working(&self, at: At<State>, decision: Decision, late: Option<&Late>) -> String {
        late.map_or("every job ends on time".into(), |late| self.refusal(at, decision, late))
    }
}

impl Draw for Sequencing {
    fn scene(&self, at: At<State>, _: &[Decision]) -> Option<Scene> {
        let card = |job: &Job| {
            let (time, deadline) = (self.time(job.time), self.time(job.deadline));
            let name = format!("{}: takes {time}, due at {deadline}", self.name(job, at.base));
            let amount = self.cost_text(job.penalty.into());
            items::card(name, format!("{} {amount}", self.list.noun()), None)
        };
        let (mut items, state) = (Vec::from_iter(self.list.jobs.iter().map(card)), at.state);
        for job in &self.jobs[..state.next] {
            items[job.number].fate = Some((false, "left out".into()));
        }
        for (job, end) in with_ends(state.schedule.iter().copied()) {
            let (start, end) = (self.time(end - job.time), self.time(end));
            items[job.number].fate = Some((true, format!("runs from {start} to {end}")));
        }
        let [passed, unchosen] =
            [self.incurred(state), self.unchosen(state)].map(|it| self.cost_text(it.into()));
        let lost = if self.list.has_profits { "lost" } else { "penalty" };
        let caption = match passed == unchosen {
            true => format!("{lost} {passed}"),
            false => format!("{lost} {passed} so far, and {unchosen} if no more are taken"),
        };
        Some(Scene { caption, ..Scene::of(Ground::Items { items, gauge: None }) })
    }

    fn spot(&self, _: At<State>, Decision { place, taken }: Decision) -> Option<Spot> {
        Some(items::spot(self.jobs[place].number, taken))
    }

    /// The job that would be late or, if that is the new one, the job that it has to wait for.
    fn conflict(&self, at: At<State>, decision: Decision, late: &Late) -> Option<usize> {
        let before = || at.state.schedule[..at.state.turn_of(&late.job)].last();
        let other = if late.job == self.jobs[decision.place] { before()? } else { &late.job };
        Some(other.number)
    }
}

impl Present for Sequencing {
    fn json(&self, solution: &Solution<Self>) -> Value {
        self.numbers(&solution.state, true).map(|number| number + 1).collect()
    }

    fn caption(&self, Solution { state, .. }: &Solution<Self>) -> Option<String> {
        let [chosen, others] = [true, false].map(|are_chosen| {
            joined(self.numbers(state, are_chosen).map(|it| self.list.names.of(it, 1)), ", ")
        });
        let [penalty, saved] =
            [self.unchosen(state), state.saved].map(|it| self.cost_text(it.into()));
        let last = match self.list.has_profits {
            true => format!("left out {{{others}}}: profit {penalty} lost, and {saved} earned"),
            false => format!("left out {{{others}}}: penalty {penalty}, with {saved} avoided"),
        };
        let lines = [format!("jobs {{{chosen}}}")].into_iter().chain(self.schedule(state));
        Some(joined(lines.chain([last]), "\n"))
    }

    /// The cards of the jobs in the order that they run, and then those that are left out.
    fn export(&self, solution: &Solution<Self>, _: &str) -> Option<Result<Export, Error>> {
        let state = &solution.state;
        let mut scene = self.scene(At { state, depth: solution.choices.len(), base: 1 }, &[])?;
        if let Ground::Items { items, .. } = &mut scene.ground {
            let order = state.schedule.iter().map(|job| job.number);
            *items = order.chain(self.numbers(state, false)).map(|it| items[it].clone()).collect();
        }
        Some(Ok(Export::picture(scene, self.overview().title)))
    }

    /// In the order of the file, whatever order the jobs were decided in.
    fn answer(&self, at: At<State>, _: &[&str]) -> Option<String> {
        Some(match self.method.variable {
            true => {
                let name = |number| self.list.names.of(number, at.base);
                format!("{{{}}}", joined(self.numbers(at.state, true).map(name), ", "))
            }
            false => format!("({})", joined(self.chosen(at.state).into_iter().map(u8::from), ", ")),
        })
    }

    fn cost_text(&self, cost: Cost) -> String {
        self.list.penalty_scale.write(cost)
    }
}

/// There is always a solution, as every job can be left out.
impl Diagnose for Sequencing {}
