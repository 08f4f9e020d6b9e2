//! Finds a right answer to a task, and marks a learner's.

use crate::Setup;
use lopper::Status;
use lopper_catalog::{Marked, Marker};
use lopper_model::answer::Verdict;
use lopper_model::text::joined;
use lopper_model::{Error, Request, Want};
use std::ops::ControlFlow;

impl Setup {
    /// A right answer to a task.
    ///
    /// # Errors
    /// If the conventions do not suit the problem.
    pub fn key(&self, task: Marked) -> Result<String, Error> {
        let lines: Vec<String> = match task {
            Marked::Count => vec![self.count()?.to_string()],
            Marked::Solution => {
                let mut key = "none".to_string();
                self.problem.solver(Want::First, &|| false)?.solve(
                    &Request::new(Want::First),
                    &mut |answer| {
                        key = answer.json().to_string().replace(',', ", ").replace('"', "");
                        ControlFlow::Continue(())
                    },
                )?;
                vec![key]
            }
            Marked::Order => {
                let nodes = self.replay()?.recording.nodes;
                vec![joined(nodes.iter().map(|node| node.id), ", ")]
            }
            Marked::Trace => {
                let line = |node: lopper_view::Node| {
                    format!("{} {}", node.coordinates, if node.accepted { "yes" } else { "no" })
                };
                self.replay()?.recording.nodes.iter().skip(1).map(line).collect()
            }
        };
        Ok(lines.join("\n"))
    }

    /// The verdict on a learner's answer to a task.
    ///
    /// # Errors
    /// If the answer cannot be read.
    pub fn mark(&self, task: Marked, text: &str) -> Result<Verdict, Error> {
        Marker::new(&self.problem, self.settings.shown_style()).mark(
            task,
            text,
            &self.settings.options(),
        )
    }

    fn count(&self) -> Result<u128, Error> {
        let solver = self.problem.solver(Want::Count, &|| false)?;
        let summary =
            solver.solve(&Request::new(Want::Count), &mut |_| ControlFlow::Continue(()))?;
        match summary.status {
            Status::Stopped(stop) => Err(Error::Stopped(stop)),
            _ => Ok(summary.count),
        }
    }
}
