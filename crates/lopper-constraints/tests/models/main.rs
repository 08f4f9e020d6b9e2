//! Models as users write them, through the problem's declaration.

mod brute_force;
mod examples;
mod flatzinc;
mod language;
mod marking;
mod propagators;
mod tables;
mod textbook;

use lopper_constraints::SPEC;
use lopper_model::input::{Input, TEXT};
use lopper_model::{AnyModel, Instance, Request, Solver, Summary, Want};
use serde_json::Value;
use std::ops::ControlFlow;

fn input(text: &str) -> Input {
    Input::of(SPEC.name).with(TEXT, text)
}

fn load(input: &Input) -> Box<dyn Instance> {
    (SPEC.load)(input).unwrap_or_else(|fault| panic!("{}\n{input:?}", fault.error)).value
}

fn model(text: &str, heuristics: &str) -> Box<dyn AnyModel> {
    let style = SPEC.heuristics.named(heuristics).unwrap().into();
    load(&input(text)).model(style, &|| false).unwrap()
}

fn run(solver: &dyn Solver, request: &Request) -> (Vec<Value>, Summary) {
    let mut found = Vec::new();
    let summary = solver.solve(request, &mut |answer| {
        found.push(answer.json());
        ControlFlow::Continue(())
    });
    (found, summary.unwrap())
}

fn solve_input(input: &Input, request: &Request) -> (Vec<Value>, Summary) {
    run(&*load(input).solver(request.want, SPEC.heuristics, &|| false).unwrap(), request)
}

fn solve(text: &str, want: Want) -> (Vec<Value>, Summary) {
    solve_input(&input(text), &Request::new(want))
}

fn value(summary: &Summary) -> Option<i64> {
    summary.value.as_ref()?.0.as_ref()?.parse().ok()
}
