//! A timetable that is changed an exam at a time, with all that makes a change quick to test and to cost.

use crate::session::{Order, Relation, Seating, Session, Timetable, have_same_rooms};
use fastrand::Rng;

/// In a repair, these outweigh any penalty: moving an exam to another period, and to other rooms.
pub const MOVED: i64 = 1 << 46;
pub const RESEATED: i64 = 1 << 32;

const NOWHERE: usize = usize::MAX;

/// What a search needs of a session, in tables. It never changes.
pub struct Tables<'a> {
    pub session: &'a Session,
    /// The timetable that is being repaired.
    pub home: Option<&'a Timetable>,
    pub periods: usize,
    words: usize,
    /// For each exam, a bit for each exam that cannot be at the same time.
    rivals: Vec<u64>,
    pub relations: Vec<Vec<Relation>>,
    /// For each exam, all those that must be with it, and itself.
    pub blocks: Vec<Vec<usize>>,
    /// For each exam, the periods that suit its whole block.
    pub domains: Vec<Vec<usize>>,
    /// For each exam and period: what it costs to be there, or `None` if it may not be.
    unary: Vec<Option<i64>>,
    /// For each two periods, what a student costs who has exams in both.
    nearness: Vec<i64>,
    /// No two periods that are further apart cost anything.
    reach: usize,
    /// For each exam, a number for its duration.
    durations: Vec<u32>,
    /// Whether the penalty counts, or only the exams that are moved.
    has_penalty: bool,
}

/// One room in one period.
#[derive(Clone, Default)]
struct Use {
    free: u32,
    is_closed: bool,
    /// The duration of each exam in it.
    durations: Vec<u32>,
}

#[derive(Clone)]
pub struct State<'a> {
    pub tables: &'a Tables<'a>,
    periods: Vec<usize>,
    pub seatings: Vec<Seating>,
    /// The exams of each period, as a list and as bits.
    pub members: Vec<Vec<usize>>,
    bits: Vec<u64>,
    /// For each exam and period, the students that it shares with the exams there.
    shared: Vec<u32>,
    uses: Vec<Use>,
    pub cost: i64,
}

impl<'a> Tables<'a> {
    pub fn new(session: &'a Session, home: Option<&'a Timetable>, has_penalty: bool) -> Self {
        let (exams, periods) = (session.exams.len(), session.periods.len());
        let (words, relations, blocks) =
            (exams.div_ceil(64), session.relations_of(), session.blocks());
        let mut rivals = vec![0; exams * words];
        for (exam, own) in session.exams.iter().enumerate() {
            let apart = relations[exam]
                .iter()
                .filter(|it| it.order != Order::Together)
                .flat_map(|it| it.exams);
            for other in own.shared.iter().map(|it| it.0).chain(apart.filter(|&it| it != exam)) {
                rivals[exam * words + other / 64] |= 1 << (other % 64);
            }
        }
        let domains = session.domains();
        let (is_large, mut unary) = (session.large_exams(), vec![None; exams * periods]);
        for (exam, &period) in
            domains.iter().enumerate().flat_map(|(exam, it)| it.iter().map(move |it| (exam, it)))
        {
            let late = u32::from(is_large[exam] && session.is_late(period))
                * session.preferences.large_late;
            let is_moved = home.and_then(|it| it.periods[exam]).is_some_and(|it| it != period);
            let penalty =
                i64::from(has_penalty) * i64::from(late + session.periods[period].penalty);
            unary[exam * periods + period] = Some(penalty + i64::from(is_moved) * MOVED);
        }
        let near = |at: usize| session.nearness(at / periods, at % periods).iter().sum::<u32>();
        let nearness = Vec::from_iter(
            (0..periods * periods).map(|at| i64::from(has_penalty) * i64::from(near(at))),
        );
        let gaps = (0..nearness.len())
            .filter(|&at| nearness[at] > 0)
            .map(|at| (at / periods).abs_diff(at % periods));
        let (reach, durations) = (
            gaps.max().unwrap_or(0),
            session.exams.iter().map(|it| it.minutes.unwrap_or(0)).collect(),
        );
        Self {
            session,
            home,
            periods,
            words,
            rivals,
            relations,
            blocks,
            domains,
            unary,
            nearness,
            reach,
            durations,
            has_penalty,
        }
    }

    #[inline]
    pub fn unary(&self, exam: usize, period: usize) -> Option<i64> {
        self.unary[exam * self.periods + period]
    }

    #[inline]
    pub fn are_rivals(&self, exam: usize, other: usize) -> bool {
        self.rivals[exam * self.words + other / 64] >> (other % 64) & 1 == 1
    }

    /// The rooms that an exam had, if it is in the period that it had.
    #[inline]
    fn home_rooms(&self, exam: usize, period: usize) -> Option<&Seating> {
        self.home
            .filter(|it| it.periods[exam] == Some(period))
            .map(|it| &it.seatings[exam])
            .filter(|it| !it.is_empty())
    }

    #[inline]
    fn weighted(&self, weight: u32) -> i64 {
        i64::from(self.has_penalty) * i64::from(weight)
    }
}

impl<'a> State<'a> {
    pub fn empty(tables: &'a Tables<'a>) -> Self {
        let (session, periods) = (tables.session, tables.periods);
        let exams = session.exams.len();
        let unused = |period: usize| {
            session.rooms.iter().map(move |it| Use { free: it.seats[period], ..Use::default() })
        };
        Self {
            tables,
            periods: vec![NOWHERE; exams],
            seatings: vec![Vec::new(); exams],
            members: vec![Vec::new(); periods],
            bits: vec![0; periods * tables.words],
            shared: vec![0; exams * periods],
            uses: (0..periods).flat_map(unused).collect(),
            cost: 0,
        }
    }

    /// The state of a timetable that has no fault.
    pub fn of(tables: &'a Tables<'a>, timetable: &Timetable) -> Self {
        let mut state = Self::empty(tables);
        for (exam, period) in
            timetable.periods.iter().enumerate().filter_map(|(exam, it)| Some((exam, (*it)?)))
        {
            state.enter(exam, period);
            state.seatings[exam].clone_from(&timetable.seatings[exam]);
            state.cost += state.occupy(exam, period);
        }
        state
    }

    pub fn timetable(&self) -> Timetable {
        Timetable {
            periods: (0..self.periods.len()).map(|it| self.period(it)).collect(),
            seatings: self.seatings.clone(),
        }
    }

    #[inline]
    pub fn period(&self, exam: usize) -> Option<usize> {
        Some(self.periods[exam]).filter(|&it| it != NOWHERE)
    }

    /// The exams of a period that cannot be with this one.
    #[inline]
    pub fn rivals_in(&self, exam: usize, period: usize) -> impl Iterator<Item = usize> {
        let words = self.tables.words;
        let both = self.tables.rivals[exam * words..][..words]
            .iter()
            .zip(&self.bits[period * words..][..words]);
        both.enumerate().flat_map(|(word, (a, b))| {
            let rest = |&bits: &u64| Some(bits & (bits - 1)).filter(|&it| it != 0);
            std::iter::successors(Some(a & b).filter(|&it| it != 0), rest)
                .map(move |it| 64 * word + it.trailing_zeros() as usize)
        })
    }

    /// What an exam's students would cost in a period, with the other exams where they are.
    #[inline]
    pub fn nearness(&self, exam: usize, period: usize) -> i64 {
        let (periods, reach) = (self.tables.periods, self.tables.reach);
        let near = period.saturating_sub(reach)..periods.min(period + reach + 1);
        let weights = &self.tables.nearness[period * periods..][near.clone()];
        weights
            .iter()
            .zip(&self.shared[exam * periods..][near])
            .map(|(weight, &shared)| weight * i64::from(shared))
            .sum()
    }

    /// What its students cost that it shares with the exams of `other`, while it is in `period`.
    #[inline]
    pub fn nearness_to(&self, exam: usize, period: usize, other: usize) -> i64 {
        let periods = self.tables.periods;
        self.tables.nearness[period * periods + other]
            * i64::from(self.shared[exam * periods + other])
    }

    /// Puts an exam in a period, with no room yet.
    pub fn enter(&mut self, exam: usize, period: usize) {
        let tables = self.tables;
        self.cost += self.nearness(exam, period) + tables.unary(exam, period).unwrap_or(0);
        self.periods[exam] = period;
        self.members[period].push(exam);
        self.bits[period * tables.words + exam / 64] ^= 1 << (exam % 64);
        for &(other, shared) in &tables.session.exams[exam].shared {
            self.shared[other * tables.periods + period] += shared;
        }
    }

    /// Takes an exam out of its period, once it has left its rooms.
    pub fn leave(&mut self, exam: usize) {
        let (tables, period) = (self.tables, std::mem::replace(&mut self.periods[exam], NOWHERE));
        self.cost -= self.nearness(exam, period) + tables.unary(exam, period).unwrap_or(0);
        self.members[period].retain(|&it| it != exam);
        self.bits[period * tables.words + exam / 64] ^= 1 << (exam % 64);
        for &(other, shared) in &tables.session.exams[exam].shared {
            self.shared[other * tables.periods + period] -= shared;
        }
    }

    #[inline]
    fn room_cost(&self, exam: usize, period: usize, room: usize) -> i64 {
        let (tables, session) = (self.tables, self.tables.session);
        let there = &self.uses[period * session.rooms.len() + room].durations;
        let is_mixed = !there.is_empty() && !there.contains(&tables.durations[exam]);
        tables.weighted(
            session.rooms[room].penalty + u32::from(is_mixed) * session.preferences.mixed_durations,
        )
    }

    /// What an exam's seating costs, apart from its rooms.
    #[inline]
    fn seating_cost(&self, exam: usize, period: usize) -> i64 {
        let (tables, seating) = (self.tables, &self.seatings[exam]);
        let is_reseated =
            tables.home_rooms(exam, period).is_some_and(|it| !have_same_rooms(it, seating));
        (seating.len() as i64 - 1) * tables.weighted(tables.session.preferences.split)
            + i64::from(is_reseated) * RESEATED
    }

    /// Takes the seats that an exam's seating names, and returns their cost.
    #[inline]
    pub fn occupy(&mut self, exam: usize, period: usize) -> i64 {
        let (session, mut cost) = (self.tables.session, self.seating_cost(exam, period));
        for part in 0..self.seatings[exam].len() {
            let (room, seats) = self.seatings[exam][part];
            cost += self.room_cost(exam, period, room);
            let own = &mut self.uses[period * session.rooms.len() + room];
            (own.free, own.is_closed) = (own.free - seats, session.exams[exam].has_own_room);
            own.durations.push(self.tables.durations[exam]);
        }
        cost
    }

    /// Gives those seats back, and returns what they cost. The seating itself stays.
    #[inline]
    pub fn vacate(&mut self, exam: usize, period: usize) -> i64 {
        let (session, mut cost) = (self.tables.session, self.seating_cost(exam, period));
        for part in 0..self.seatings[exam].len() {
            let (room, seats) = self.seatings[exam][part];
            let own = &mut self.uses[period * session.rooms.len() + room];
            (own.free, own.is_closed) = (own.free + seats, false);
            let place = own.durations.iter().position(|&it| it == self.tables.durations[exam]);
            place.map(|place| own.durations.swap_remove(place));
            cost += self.room_cost(exam, period, room);
        }
        cost
    }

    /// The seats of a room that an exam could take.
    #[inline]
    fn free(&self, exam: usize, period: usize, room: usize) -> u32 {
        let session = self.tables.session;
        let own = &self.uses[period * session.rooms.len() + room];
        if own.is_closed || session.exams[exam].has_own_room && !own.durations.is_empty() {
            0
        } else {
            own.free
        }
    }

    /// Chooses a seating for an exam, and occupies it. It takes the rooms that it had, or the cheapest and
    /// then the tightest room, and is split only if no room holds it. A `whim` is a room to take if it can.
    #[inline]
    pub fn seat(&mut self, exam: usize, period: usize, whim: Option<usize>) -> Option<i64> {
        let (session, mut seating) =
            (self.tables.session, std::mem::take(&mut self.seatings[exam]));
        let (mut left, free) = (session.exams[exam].size(), |room| self.free(exam, period, room));
        let fits = |seating: &&Seating| seating.iter().all(|it| it.1.max(1) <= free(it.0));
        seating.clear();
        if let Some(room) = whim.filter(|&room| free(room) >= left.max(1)) {
            seating.push((room, left));
        } else if let Some(home) = self
            .tables
            .home_rooms(exam, period)
            .filter(fits)
            .filter(|it| it.len() == 1 || session.splits)
        {
            seating.extend(home);
        } else {
            loop {
                let others =
                    (0..session.rooms.len()).filter(|&room| seating.iter().all(|it| it.0 != room));
                let whole = others.clone().filter(|&room| free(room) >= left.max(1));
                if let Some(room) =
                    whole.min_by_key(|&room| (self.room_cost(exam, period, room), free(room)))
                {
                    seating.push((room, left));
                    break;
                }
                let open = others.filter(|&room| session.splits && free(room) > 0);
                let Some(room) = open.max_by_key(|&room| (Some(room) == whim, free(room))) else {
                    self.seatings[exam] = seating;
                    return None;
                };
                seating.push((room, free(room)));
                left -= free(room);
            }
        }
        self.seatings[exam] = seating;
        Some(self.occupy(exam, period))
    }

    /// A room at random, now and then.
    #[inline]
    pub fn whim(&self, random: &mut Rng) -> Option<usize> {
        let rooms = self.tables.session.rooms.len();
        Some(random.usize(..4 * rooms)).filter(|&room| room < rooms)
    }
}
