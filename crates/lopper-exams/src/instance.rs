//! An exam session as lopper's commands meet it.

use crate::check;
use crate::model::Placing;
use crate::read::published::{self, Published};
use crate::read::{self, DateOrder};
use crate::report::Report;
use crate::session::{Session, Timetable};
use crate::solve::Planner;
use lopper::Status;
use lopper_model::answer::Verdict;
use lopper_model::input::{Fault, Input, seed};
use lopper_model::text::{grouped, listed, quoted};
use lopper_model::{
    AnyModel, Error, FOLDER, Found, Heuristics, Instance, IsDue, Loaded, Reading, Request, Solver,
    Style, Summary, Want,
};
use lopper_problems::timetable::{self as plain, Heuristic};
use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Without a limit, the search for a timetable that may not exist ends after this long.
const USUAL_TIME: Duration = Duration::from_secs(60);

/// The penalty is told no more often than this.
const TELL_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone)]
struct Exams {
    planner: Planner,
    old: Option<Arc<Published>>,
    order: Option<DateOrder>,
    /// Whether its slots are only those of the timetable that is repaired.
    borrows_slots: bool,
}

pub fn load(input: &Input) -> Result<Loaded, Fault> {
    if !read::is_a_session(input) {
        return Ok((plain::SPEC.load)(input)?
            .map(|inner| Box::new(Plain { inner, input: input.clone() }) as _));
    }
    let Reading { value: (session, order), how, mut warnings } = read::session(input)?;
    let old = input
        .0
        .get("from")
        .map(|_| input.read("from", |it| Published::read(&session, it, order)))
        .transpose()?;
    if let Some(old) = &old {
        if old.lines.iter().all(Option::is_none) {
            return Err(Fault {
                field: "from",
                error: Error::Input("none of its exams is in the enrolments".into()),
            });
        }
        let gone = Some(listed(old.strangers.iter().map(|it| quoted(&it.1)), 8))
            .filter(|it| !it.is_empty());
        let gone = gone.map(|it| format!("nobody is enrolled in {it}, so it is left out"));
        let misnumbered = old.misnumbered.map(|it| {
            format!(
                "line {it}: the slot is not that of the date and time, so dates and times are used"
            )
        });
        warnings.extend(Fault::each("from", gone.into_iter().chain(misnumbered)));
    }
    let planner = Planner {
        session: Arc::new(session),
        home: old.as_ref().map(|it| Arc::new(it.timetable.clone())),
        seed: input.optional("seed", seed)?.unwrap_or(0),
        effort: input.optional("spread", plain::effort)?.unwrap_or(1.0),
    };
    let borrows_slots = !planner.session.has_dates() && !input.0.contains_key("slots");
    Ok(Reading {
        value: Exams { planner, old: old.map(Arc::new), order, borrows_slots },
        how,
        warnings,
    }
    .boxed())
}

impl Exams {
    fn placing(&self, heuristics: Heuristics, is_due: IsDue) -> Result<Placing, Error> {
        if self.old.is_some() {
            return Err(Error::Input(
                "--from makes one repair in the usual way, so it takes no other kind of search"
                    .into(),
            ));
        }
        let watch = |_| if is_due() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let is_guided =
            heuristics.has(Heuristic::Guide) && self.planner.session.obstacle().is_none();
        let guide = is_guided.then(|| {
            self.planner.guide(&Request { watch: Some(&watch), ..Request::new(Want::First) })
        });
        let session = Session { packing_tries: u64::MAX, ..(*self.planner.session).clone() };
        Ok(Placing::new(Arc::new(session), heuristics, guide.flatten()))
    }
}

impl Solver for Exams {
    fn solve(&self, request: &Request, found: Found) -> Result<Summary, Error> {
        if !request.backtracks() {
            return self.placing(Heuristics::default(), &|| false)?.solve(request, found);
        }
        let (session, told) = (&*self.planner.session, Cell::new(Instant::now()));
        let better = |timetable: &Timetable| {
            if let Some(tell) = request.better.filter(|_| told.get().elapsed() >= TELL_EVERY) {
                told.set(Instant::now());
                tell(
                    &Report::new(session, timetable.clone(), None),
                    &grouped(session.penalty(timetable)),
                );
            }
        };
        let mut plan = self.planner.plan(request, USUAL_TIME, &better);
        if let Some(obstacle) = plan
            .obstacle
            .as_mut()
            .filter(|_| self.borrows_slots && plan.status == Status::Impossible)
        {
            obstacle.reason += &format!(
                "\nThe slots are those of the old timetable. --slots {} allows one more.",
                session.periods.len() + 1
            );
        }
        let method = if plan.stats.tried == 0 && plan.timetable.is_none() {
            "inspection"
        } else {
            "local-search"
        };
        let mut summary = Summary {
            obstacle: plan.obstacle,
            ..Summary::new(method, plan.status, plan.timetable.is_some().into(), plan.stats)
        };
        if let Some(timetable) = plan.timetable {
            let report = Report::new(session, timetable, self.old.as_deref());
            let _ = found(&report);
            summary.remarks = [report.changes(Some(plan.least_moves)), report.summary()].concat();
            summary.details = report.details(plan.least_moves);
        } else if let Some(obstacle) =
            summary.obstacle.as_ref().filter(|_| plan.status == Status::Impossible)
        {
            summary.details = vec![(
                "bound_exams",
                obstacle.rows.iter().map(|&it| &*session.exams[it].name).collect(),
            )];
        }
        Ok(summary)
    }
}

impl Instance for Exams {
    fn model(&self, style: Style, is_due: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(self.placing(style.heuristics, is_due)?))
    }

    fn solver(&self, want: Want, all: Heuristics, is_due: IsDue) -> Result<Box<dyn Solver>, Error> {
        if want == Want::First {
            Ok(Box::new(self.clone()))
        } else {
            self.strongest(want, all, is_due)
        }
    }

    fn is_for_the_page(&self) -> bool {
        false
    }

    fn mark(&self, answer: &str, _: &Request) -> Option<Result<Verdict, Error>> {
        Some(check::mark(&self.planner.session, answer, self.order))
    }

    fn can_export(&self, extension: &str) -> Result<(), Error> {
        self.planner.session.can_export(extension)
    }
}

/// A timetable of plain slots, which `lopper-problems` solves. Only the listing of its faults is added here.
struct Plain {
    inner: Box<dyn Instance>,
    input: Input,
}

impl Instance for Plain {
    fn model(&self, style: Style, is_due: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        self.inner.model(style, is_due)
    }

    fn solver(&self, want: Want, all: Heuristics, is_due: IsDue) -> Result<Box<dyn Solver>, Error> {
        Ok(Box::new(Quiet(self.inner.solver(want, all, is_due)?)))
    }

    fn essentials(&self, input: &Input) -> Input {
        self.inner.essentials(input)
    }

    /// A sheet with no fault, and any other form of answer, is marked as every problem's is.
    fn mark(&self, answer: &str, request: &Request) -> Option<Result<Verdict, Error>> {
        let slots = match published::last_slot(answer) {
            _ if request.want == Want::All => return None,
            Err(why) if why.to_string().contains("--periods") => return Some(Err(why)),
            slots => slots.ok()?,
        };
        let input =
            self.input.clone().maybe("slots", self.input.get("slots").is_empty().then_some(slots));
        let verdict = check::mark(&read::session(&input).ok()?.value.0, answer, None).ok()?;
        (!verdict.right).then_some(Ok(verdict))
    }

    fn can_export(&self, extension: &str) -> Result<(), Error> {
        match extension {
            "ics" | FOLDER => {
                Err(Error::Input("calendars and hand-outs need dates; give --periods".into()))
            }
            "sln" => Err(Error::Input("a .sln file is for an instance of ITC 2007".into())),
            _ => Ok(()),
        }
    }
}

/// Plain slots have no penalty to tell of.
struct Quiet(Box<dyn Solver>);

impl Solver for Quiet {
    fn solve(&self, request: &Request, found: Found) -> Result<Summary, Error> {
        self.0.solve(&Request { better: None, ..*request }, found)
    }

    fn gains_by_threads(&self) -> bool {
        self.0.gains_by_threads()
    }

    fn default_time_limit(&self, request: &Request) -> Option<Duration> {
        self.0.default_time_limit(request)
    }
}
