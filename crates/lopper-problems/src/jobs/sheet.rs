//! The cells of a file of jobs, once its layout is known, and the jobs that they give.

use super::headings::{ADVICE, Role, USUAL, is_profit, unit};
use super::list::{Job, JobList};
use crate::common::read::number::{
    Decimal, Mark, Scaled, count_up, is_number, looks_numeric, whole,
};
use crate::common::read::table::Row;
use crate::common::read::{Names, legible};
use lopper_model::text::{counted, quoted};
use lopper_model::{Error, Reading, within};

pub(super) const MOST_JOBS: usize = 100_000;

/// Keeps the sum over the most jobs within 64 bits.
const MOST_DIGITS: i32 = 13;

/// A file's jobs as a row for each, with what each column holds.
pub(super) struct Sheet {
    pub roles: Vec<Role>,
    /// The cells of each job, each with its line.
    pub jobs: Vec<Vec<(usize, String)>>,
    /// To follow "from".
    pub source: String,
    pub has_profits: bool,
    pub warnings: Vec<String>,
}

impl Sheet {
    pub fn new(roles: Vec<Role>, jobs: Vec<Vec<(usize, String)>>, source: String) -> Self {
        Self { roles, jobs, source, has_profits: false, warnings: Vec::new() }
    }

    pub fn of(roles: Vec<Role>, rows: &[&Row], source: String) -> Result<Self, Error> {
        let name = roles.iter().position(|&role| role == Role::Name);
        let job = |row: &&Row| {
            let mut cells = row.cells.clone();
            // A typed name may be of several words, which moves the columns after it.
            if let Some(at) =
                name.filter(|&at| cells.len() > roles.len() && !is_number(row.get(at + 1)))
            {
                let words = Vec::from_iter(cells.drain(at + 1..=at + cells.len() - roles.len()));
                cells[at] += &format!(" {}", words.join(" "));
            }
            let is_missing = |(at, role): (usize, &Role)| {
                USUAL.contains(role) && cells.get(at).is_none_or(String::is_empty)
            };
            if roles.iter().enumerate().any(is_missing)
                || cells.iter().skip(roles.len()).any(|it| is_number(it))
            {
                let time = if roles.contains(&Role::Time) {
                    "a penalty, a deadline and a time"
                } else {
                    "a penalty and a deadline"
                };
                return Err(row.fault(format!(
                    "expected {time}, but found {}",
                    counted(row.numbers(), "number")
                )));
            }
            cells.resize(roles.len(), String::new());
            Ok(cells.into_iter().map(|cell| (row.line, cell)).collect())
        };
        let jobs = rows.iter().map(job).collect::<Result<_, _>>()?;
        Ok(Self::new(roles, jobs, source))
    }

    fn column(&self, at: usize) -> impl Iterator<Item = &str> {
        self.jobs.iter().map(move |job| job[at].1.as_str())
    }

    fn having(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.roles.len()).filter(move |&at| self.roles[at] == role)
    }

    /// The same sheet under these headings. It refuses any that could be read in two ways, or that
    /// belong to another problem.
    pub fn headed(self, headings: &Row) -> Result<Self, Error> {
        let heading = |at: usize| quoted(headings.get(at));
        for (role, noun) in USUAL.into_iter().zip(["penalty", "deadline", "time"]) {
            if let [one, other, ..] = Vec::from_iter(self.having(role).map(heading)).as_slice() {
                return Err(
                    headings.fault(format!("{one} and {other} could each be the {noun}; {ADVICE}"))
                );
            }
        }
        let matters =
            |&at: &usize| self.column(at).any(|cell| looks_numeric(cell) && whole(cell) != Some(0));
        let could_be_times = |&at: &usize| {
            self.column(at).all(is_number) && !count_up(self.column(at)) && !self.jobs.is_empty()
        };
        let [deadline, time] = [Role::Deadline, Role::Time].map(|role| self.having(role).next());
        let units = [deadline, time].map(|at| unit(headings.get(at?)));
        let cause = if let Some(at) = self.having(Role::Unsupported).find(matters) {
            format!(
                "{} cannot be used, as every job is ready at time 0 and has one fixed penalty; remove it to go on without",
                heading(at)
            )
        } else if let Some(at) =
            self.having(Role::Other).find(could_be_times).filter(|_| time.is_none())
        {
            format!("{} could be the time that each job takes; {ADVICE}, or skip", heading(at))
        } else if let [Some(deadline), Some(time)] = units
            && deadline != time
        {
            format!(
                "the deadlines are in {deadline}, but the times are in {time}; give both in one unit"
            )
        } else {
            let has_profits = self.having(Role::Penalty).any(|at| is_profit(headings.get(at)));
            return Ok(Self { has_profits, ..self });
        };
        Err(headings.fault(cause))
    }

    fn numbers(&self, role: Role, mark: Mark) -> Result<Vec<Decimal>, Error> {
        let at = self.having(role).next();
        let number = |job: &Vec<(usize, String)>| {
            let (line, cell) = at.map_or((job[0].0, "1"), |at| (job[at].0, &job[at].1));
            let is_date = cell.matches(['-', '/', '.', ':']).count() > 1 || cell.contains(':');
            match mark.read(cell, line) {
                Ok(number) if number.is_negative() => {
                    Err(Error::Line(line, format!("{} is negative", quoted(cell))))
                }
                Err(_) if role == Role::Deadline && is_date => {
                    let advice = "give a deadline as a number, counted from the start in the unit of the times";
                    Err(Error::Line(
                        line,
                        format!("{} is a date or a time of day; {advice}", quoted(cell)),
                    ))
                }
                number => number,
            }
        };
        self.jobs.iter().map(number).collect()
    }

    /// Of several columns that could name the jobs, one with words is better than one with numbers.
    fn names(&self) -> Result<Names, Error> {
        let has_words =
            |&at: &usize| self.column(at).any(|cell| !cell.is_empty() && !is_number(cell));
        let first_text = self.having(Role::Other).take(1).filter(|&at| at == 0);
        let worded = self.having(Role::Name).chain(first_text).find(has_words);
        let Some(at) = worded.or(self.having(Role::Name).next()) else {
            return Ok(Names::default());
        };
        let name = |(job, number): (&Vec<(usize, String)>, usize)| {
            Ok(match job[at].1.trim_end_matches(':') {
                "" => number.to_string(),
                name => legible(name, job[at].0)?.into(),
            })
        };
        if self.jobs.len() > 1 && self.column(at).all(|cell| cell == self.jobs[0][at].1) {
            return Ok(Names::default());
        }
        self.jobs.iter().zip(1..).map(name).collect::<Result<_, Error>>().map(Names::new)
    }

    pub fn into_jobs(mut self, mark: Mark) -> Result<Reading<JobList>, Error> {
        let count = within(self.jobs.len(), MOST_JOBS, "jobs")?;
        let penalties = Scaled::new(&self.numbers(Role::Penalty, mark)?, MOST_DIGITS)?;
        let times = [self.numbers(Role::Deadline, mark)?, self.numbers(Role::Time, mark)?];
        let times = Scaled::new(&times.concat(), MOST_DIGITS)?;
        for (numbers, kind) in [(&penalties, "penalties"), (&times, "deadlines and times")] {
            let places = counted(numbers.scale.places(), "decimal place");
            let warning = |line| format!("line {line}: the {kind} are rounded to {places}");
            self.warnings.extend(numbers.rounded.map(warning));
        }
        let job = |number: usize| Job {
            number,
            penalty: penalties.units[number] as i64,
            deadline: times.units[number] as i64,
            time: times.units[count + number] as i64,
        };
        let jobs = Vec::from_iter((0..count).map(job));
        if count > 0 && jobs.iter().all(|job| job.time > job.deadline) {
            self.warnings.push("every job takes longer than its deadline".into());
        }
        let each = if self.roles.contains(&Role::Time) { "" } else { " of 1 unit of time each" };
        let how = format!("{}{each}, from {}", counted(count, "job"), self.source);
        let (penalty_scale, time_scale) = (penalties.scale, times.scale);
        let (names, has_profits) = (self.names()?, self.has_profits);
        let value = JobList { jobs, names, has_profits, penalty_scale, time_scale };
        Ok(Reading { value, how, warnings: self.warnings })
    }
}
