//! Reads an exam session from all of its sheets.

mod calendar;
mod details;
mod itc;
pub mod published;
mod sheet;
mod values;

pub use values::DateOrder;

use crate::session::{Order, Period, Preferences, Relation, Room, Session, UNLIMITED};
use calendar::named_periods;
use lopper_model::input::{Fault, Input, TEXT, size};
use lopper_model::text::{counted, joined};
use lopper_model::{Error, Reading, within};
use lopper_problems::read::list::names;
use lopper_problems::timetable::rules::{self, Kind, Stated};
use lopper_problems::timetable::{self as plain, MOST_SLOTS, RULES};
use std::sync::Arc;

/// The fields that only a whole session has a use for.
pub const SHEETS: [&str; 6] = ["periods", "rooms", "exams", "extra-time", "preferences", "from"];

/// Whether an input asks for more than a colouring of exams with slots.
pub fn is_a_session(input: &Input) -> bool {
    let relates = || {
        rules::kinds_in(input.get(RULES)).iter().any(|it| !matches!(it, Kind::Fixed | Kind::Barred))
    };
    SHEETS.iter().any(|it| input.0.contains_key(*it)) || itc::is_itc(input.get(TEXT)) || relates()
}

fn refusal(field: &'static str, why: &str) -> Fault {
    Fault { field, error: Error::Input(why.into()) }
}

/// The session, and the order in which its sheets write dates.
pub fn session(input: &Input) -> Result<Reading<(Session, Option<DateOrder>), Fault>, Fault> {
    let (has, order) =
        (|field: &str| input.0.contains_key(field), input.one_of("dates", &DateOrder::NAMED)?);
    if itc::is_itc(input.get(TEXT)) {
        let own =
            SHEETS[..5].iter().chain(&["slots", "seats", "fix", "bar", RULES]).find(|it| has(it));
        own.map_or(Ok(()), |it| {
            Err(refusal(it, "a file of ITC 2007 has its own periods, rooms and rules"))
        })?;
        let session = input.read(TEXT, itc::session)?;
        let how = format!(
            "{}, with {}, in the format of ITC 2007",
            session.title(),
            counted(session.rooms.len(), "room")
        );
        return Ok(Reading::new((session, order), how));
    }
    let Reading { value: enrolments, how, mut warnings } = plain::enrolments(input)?;
    let (mut session, mut parts) = (Session::of(Arc::new(enrolments)), vec![how]);
    let order = read_periods(input, &mut session, order)?;
    parts.push(counted(session.periods.len(), session.noun()));
    session.rooms = read_rooms(input, &session, order)?;
    parts.extend(session.has_rooms().then(|| counted(session.rooms.len(), "room")));

    if session.has_dates() {
        input.read(TEXT, |_| session.take_remarks())?;
    } else if let Some(field) =
        ["exams", "extra-time", "preferences"].into_iter().find(|it| has(it))
    {
        return Err(refusal(field, "this is about days and times, so it needs --periods"));
    }
    if has("exams") {
        warnings.extend(Fault::each("exams", input.read("exams", |it| session.read_exams(it))?));
    }
    if has("extra-time") {
        input.read("extra-time", |it| session.read_students(it))?;
    }
    input.read(if has("exams") { "exams" } else { "" }, |_| session.settle_durations())?;
    let length = |it: &Period| it.time.map(|it| it.minutes);
    if session.exams.iter().all(|it| it.minutes.is_none())
        && session.periods.iter().any(|it| length(it) != length(&session.periods[0]))
    {
        warnings.push(refusal(
            "periods",
            "the periods differ in length, but no exam has a duration; give them with --exams",
        ));
    }
    let extra = session.students.iter().filter(|it| it.extra != Default::default()).count();
    parts.extend((extra > 0).then(|| format!("extra time for {}", counted(extra, "student"))));

    let periods = session.periods.len();
    session.exams.iter_mut().for_each(|it| it.is_barred = vec![false; periods]);
    if has(RULES) {
        let reading = input.read(RULES, |text| rules::in_sheet(&session.enrolments, text))?;
        input.read(RULES, |_| {
            reading
                .value
                .iter()
                .try_for_each(|it| session.obey(it, order).map_err(|why| it.fault(why)))
        })?;
        parts.push(reading.how.clone());
        warnings.extend(reading.about(RULES).warnings);
    }
    for (field, kind) in [("fix", Kind::Fixed), ("bar", Kind::Barred)] {
        input.read(field, |text| {
            rules::typed(&session.enrolments, kind, text)?
                .iter()
                .try_for_each(|it| session.obey(it, order))
        })?;
    }
    session.preferences = Preferences::usual(&session);
    if has("preferences") {
        input.read("preferences", |it| session.preferences.read(it))?;
    }
    Ok(Reading { value: (session, order), how: joined(parts, "; "), warnings })
}

fn read_periods(
    input: &Input,
    session: &mut Session,
    mut order: Option<DateOrder>,
) -> Result<Option<DateOrder>, Fault> {
    let slots = input.optional("slots", |text| within(size(text)?, MOST_SLOTS, "slots"))?;
    match (input.0.contains_key("periods"), slots) {
        (true, Some(_)) => {
            return Err(refusal("slots", "the periods are the slots, so give only one of the two"));
        }
        (true, None) => {
            (session.periods, order) = input.read("periods", |it| calendar::periods(it, order))?
        }
        (false, Some(0)) => return Err(refusal("slots", "expected at least one slot")),
        (false, Some(slots)) => session.periods = vec![Period::default(); slots],
        (false, None) if input.0.contains_key("from") => {
            session.periods = vec![Period::default(); input.read("from", published::last_slot)?];
        }
        (false, None) => {
            let why = "rooms, durations and rules between exams need the periods; give --periods FILE, or --slots K";
            return Err(refusal("", why));
        }
    }
    Ok(order)
}

fn read_rooms(
    input: &Input,
    session: &Session,
    order: Option<DateOrder>,
) -> Result<Vec<Room>, Fault> {
    let periods = session.periods.len();
    let seats = input.read("seats", |text| plain::seats::read(text, Some(periods)))?;
    if input.0.contains_key("rooms") {
        seats.first().map_or(Ok(()), |_| {
            Err(refusal("seats", "the rooms give the seats, so give only one of the two"))
        })?;
        return input.read("rooms", |it| calendar::rooms(it, session, order));
    }
    let of = |period: usize| {
        seats.get(period).or(seats.first()).map_or(UNLIMITED, |&it| it.min(UNLIMITED.into()) as u32)
    };
    Ok(vec![Room { name: String::new(), seats: (0..periods).map(of).collect(), penalty: 0 }])
}

impl Session {
    fn obey(
        &mut self,
        &Stated { exam, kind, ref cell, .. }: &Stated,
        order: Option<DateOrder>,
    ) -> Result<(), Error> {
        let between = match kind {
            Kind::Fixed | Kind::Barred => {
                let named = named_periods(self, cell, order)?;
                let barred = self.exams[exam].is_barred.iter_mut().enumerate();
                barred.for_each(|(period, it)| {
                    *it |= named.contains(&period) == (kind == Kind::Barred)
                });
                return Ok(());
            }
            Kind::OwnRoom if values::yes(cell)? && !self.has_rooms() => {
                return Err(Error::Input("a room of its own needs --rooms".into()));
            }
            Kind::OwnRoom => {
                self.exams[exam].has_own_room |= values::yes(cell)?;
                return Ok(());
            }
            Kind::Before | Kind::After => Order::Before,
            Kind::Together => Order::Together,
            Kind::Apart => Order::Apart,
        };
        let others: Vec<usize> = match self.enrolments.exam_called(cell) {
            Ok(only) => vec![only],
            Err(_) => {
                names(cell).map(|it| self.enrolments.exam_called(it)).collect::<Result<_, _>>()?
            }
        };
        let exams = |other| if kind == Kind::After { [other, exam] } else { [exam, other] };
        others
            .into_iter()
            .try_for_each(|other| self.relate(Relation { exams: exams(other), order: between }))
    }

    fn relate(&mut self, relation: Relation) -> Result<(), Error> {
        const MOST: usize = 20_000;
        if relation.exams[0] == relation.exams[1] {
            return Err(Error::Input(format!(
                "this rule sets {} against itself",
                self.name(relation.exams[0])
            )));
        }
        self.relations.extend((!self.relations.contains(&relation)).then_some(relation));
        within(self.relations.len(), MOST, "rules between exams").map(drop)
    }
}
