//! The reasons for there being no timetable that are plain without a search.

use crate::session::{Order, Relation, Session};
use lopper_model::Obstacle;
use lopper_model::text::{counted, grouped, joined, listed};
use lopper_problems::timetable::large_clique;

/// The most sets of periods whose exams are counted.
const MOST_SETS: usize = 24;

impl Session {
    /// For each exam, all those that must be at the same time as it, and itself, ascending.
    pub fn blocks(&self) -> Vec<Vec<usize>> {
        let mut blocks = Vec::from_iter((0..self.exams.len()).map(|exam| vec![exam]));
        for Relation { exams: [first, second], .. } in
            self.relations.iter().filter(|it| it.order == Order::Together)
        {
            if blocks[*first][0] != blocks[*second][0] {
                let mut both = [&blocks[*first][..], &blocks[*second]].concat();
                both.sort_unstable();
                both.iter().for_each(|&exam| blocks[exam].clone_from(&both));
            }
        }
        blocks
    }

    /// For each exam, the periods that suit it and leave its rules a chance.
    pub fn domains(&self) -> Vec<Vec<usize>> {
        let suited = |exam: usize| {
            Vec::from_iter((0..self.periods.len()).filter(|&it| self.suits(exam, it)))
        };
        let (mut domains, mut has_changed) =
            (Vec::from_iter((0..self.exams.len()).map(suited)), true);
        while std::mem::take(&mut has_changed) {
            for &Relation { exams, order } in &self.relations {
                for side in 0..2 {
                    let (others, own) =
                        (domains[exams[1 - side]].clone(), &mut domains[exams[side]]);
                    let before = own.len();
                    own.retain(|&it| {
                        others.iter().any(|&other| {
                            order.holds(if side == 0 { [it, other] } else { [other, it] })
                        })
                    });
                    has_changed |= own.len() < before;
                }
            }
        }
        domains
    }

    pub fn obstacle(&self) -> Option<Obstacle> {
        let exams = || 0..self.exams.len();
        let domains = self.domains();
        let homeless =
            Vec::from_iter(exams().filter_map(|exam| Some((exam, self.without_a_period(exam)?))));
        if !homeless.is_empty() {
            let reason = joined(homeless.iter().take(50).map(|it| &it.1), "\n");
            return Some(Obstacle::in_rows(homeless.into_iter().map(|it| it.0).collect(), reason));
        }
        let blocks = self.blocks();
        let mut own_blocks =
            blocks.iter().enumerate().filter(|(exam, it)| it.len() > 1 && it[0] == *exam);
        (own_blocks.find_map(|(_, block)| self.against_a_block(block, &domains[block[0]])))
            .or_else(|| domains.iter().any(Vec::is_empty).then(|| self.against_the_rules()))
            .or_else(|| self.too_many(&domains))
    }

    /// Why no period suits an exam, if none does.
    fn without_a_period(&self, exam: usize) -> Option<String> {
        let (own, name, noun) = (&self.exams[exam], self.name(exam), self.noun());
        (0..self.periods.len()).all(|it| !self.suits(exam, it)).then_some(())?;
        let allowed = Vec::from_iter((0..self.periods.len()).filter(|&it| !own.is_barred[it]));
        let long =
            Vec::from_iter(allowed.iter().copied().filter(|&it| self.is_long_enough(exam, it)));
        let which = if allowed.len() < self.periods.len() { " that its rules allow" } else { "" };
        Some(if allowed.is_empty() {
            format!("The rules for {name} leave it no {noun}.")
        } else if long.is_empty() {
            let longest = allowed
                .iter()
                .filter_map(|&it| self.periods[it].time)
                .map(|it| it.minutes)
                .max()?;
            format!(
                "{name} needs {}, but the longest period{which} has {longest}.",
                self.length(exam)
            )
        } else {
            let (students, most) =
                (counted(own.size(), "student"), long.iter().map(|&it| self.largest(it)).max()?);
            let which = if long.len() < allowed.len() { " that is long enough" } else { which };
            format!(
                "{name} has {students}, but no {noun}{which} has seats for more than {}.",
                grouped(most)
            )
        })
    }

    fn against_a_block(&self, block: &[usize], domain: &[usize]) -> Option<Obstacle> {
        let mut pairs = block.iter().flat_map(|&a| block.iter().map(move |&b| (a, b)));
        let why = match pairs.find(|&(a, b)| self.shared(a, b) > 0) {
            Some((a, b)) => {
                let students = self.shared_students(a, b);
                let who = listed(students.iter().map(|&it| self.students[it].label()), 10);
                format!(
                    "{} and {} share {}: {who}",
                    self.name(a),
                    self.name(b),
                    counted(students.len(), "student")
                )
            }
            None if !domain.is_empty()
                && domain.iter().all(|&it| {
                    self.can_seat(it, block) == Err(crate::seating::NoSeats::Impossible)
                }) =>
            {
                let students: u32 = block.iter().map(|&it| self.exams[it].size()).sum();
                format!(
                    "no {} that suits them can seat their {}",
                    self.noun(),
                    counted(students, "student")
                )
            }
            None => {
                let is_inside = |it: &&Relation| {
                    it.order != Order::Together && it.exams.iter().all(|it| block.contains(it))
                };
                self.rule(*self.relations.iter().find(is_inside)?)
            }
        };
        Some(Obstacle::in_rows(
            block.into(),
            format!("The rules put {} at the same time, but {why}.", self.names(block)),
        ))
    }

    /// Some rules leave an exam no period. This drops all that are not needed for that.
    fn against_the_rules(&self) -> Obstacle {
        let mut fewer = self.clone();
        for place in (0..fewer.relations.len()).rev().take(2000) {
            let relation = fewer.relations.remove(place);
            if !fewer.domains().iter().any(Vec::is_empty) {
                fewer.relations.insert(place, relation);
            }
        }
        let mut exams = Vec::from_iter(fewer.relations.iter().flat_map(|it| it.exams));
        exams.sort_unstable();
        exams.dedup();
        let clauses = fewer
            .relations
            .iter()
            .map(|&it| self.rule(it))
            .chain(exams.iter().filter_map(|&it| self.restriction(it)));
        let periods = counted(self.periods.len(), self.noun());
        let reason =
            format!("These rules cannot all hold in {periods}: {}.", joined(clauses, "; "));
        Obstacle::in_rows(exams, reason)
    }

    /// The periods that suit an exam, as a clause, unless all do.
    pub fn restriction(&self, exam: usize) -> Option<String> {
        let suited = Vec::from_iter((0..self.periods.len()).filter(|&it| self.suits(exam, it)));
        let own = &self.exams[exam];
        let causes = [
            own.is_barred.contains(&true).then(|| "its rules".into()),
            (0..self.periods.len())
                .any(|it| !self.is_long_enough(exam, it))
                .then(|| format!("its {}", self.length(exam))),
            (0..self.periods.len())
                .any(|it| u64::from(own.size()) > self.largest(it))
                .then(|| "its size".into()),
        ];
        let causes = joined(causes.into_iter().flatten(), " and ");
        (!causes.is_empty()).then(|| {
            format!(
                "{} can be only in {}, because of {causes}",
                self.name(exam),
                self.numbers(&suited)
            )
        })
    }

    /// `periods 1-4, 9`.
    fn numbers(&self, periods: &[usize]) -> String {
        let run = |run: &[usize]| match run {
            [first, .., last] => format!("{}-{}", first + 1, last + 1),
            _ => (run[0] + 1).to_string(),
        };
        let runs = joined(periods.chunk_by(|a, b| a + 1 == *b).map(run), ", ");
        format!("{}{} {runs}", self.noun(), if periods.len() == 1 { "" } else { "s" })
    }

    /// Hall's condition: the exams that are confined to some periods must have seats and periods enough there.
    fn too_many(&self, domains: &[Vec<usize>]) -> Option<Obstacle> {
        let mut sets = domains.to_vec();
        sets.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        sets.dedup();
        sets.truncate(MOST_SETS);
        let all = Vec::from_iter(0..self.periods.len());
        sets.retain(|it| *it != all);
        [all].iter().chain(&sets).find_map(|set| {
            let is_inside =
                |&exam: &usize| domains[exam].iter().all(|it| set.binary_search(it).is_ok());
            self.too_many_for(set, Vec::from_iter((0..self.exams.len()).filter(is_inside)))
        })
    }

    fn too_many_for(&self, periods: &[usize], exams: Vec<usize>) -> Option<Obstacle> {
        let size = |exam: usize| u64::from(self.exams[exam].size());
        let (needed, seats) = (
            exams.iter().map(|&it| size(it)).sum::<u64>(),
            periods.iter().map(|&it| self.seats(it)).sum::<u64>(),
        );
        let is_all = periods.len() == self.periods.len();
        let there = match is_all {
            true => format!(
                "there {} {}",
                if periods.len() == 1 { "is" } else { "are" },
                counted(periods.len(), self.noun())
            ),
            false => {
                format!("their rules, lengths and sizes leave them only {}", self.numbers(periods))
            }
        };
        if needed > seats {
            let who = if is_all { "The exams".into() } else { self.names(&exams) };
            let rooms = if self.has_rooms() {
                format!(" in {}", listed(self.rooms.iter().map(|it| &it.name), 20))
            } else {
                String::new()
            };
            let reason = format!(
                "{who} need {} in all, but {there}, with {}{rooms}.",
                counted(needed, "seat"),
                grouped(seats)
            );
            return Some(Obstacle::in_rows(exams, lopper_model::escape::terminal(&reason)));
        }
        let alone = Vec::from_iter(exams.iter().copied().filter(|&it| self.exams[it].has_own_room));
        let rooms = periods
            .iter()
            .flat_map(|&period| self.rooms.iter().filter(move |it| it.seats[period] > 0))
            .count();
        if alone.len() > rooms {
            let reason = format!(
                "{} each need a room of their own, but {there}, with {} in all.",
                self.names(&alone),
                counted(rooms, "room")
            );
            return Some(Obstacle::in_rows(alone, reason));
        }
        let most = periods.iter().map(|&it| self.seats(it)).max()?;
        let mut rivals = Vec::from_iter(
            exams.iter().map(|&exam| Vec::from_iter(self.exams[exam].shared.iter().map(|it| it.0))),
        );
        for relation in self.relations.iter().filter(|it| it.order != Order::Together) {
            for side in 0..2 {
                exams
                    .binary_search(&relation.exams[side])
                    .into_iter()
                    .for_each(|at| rivals[at].push(relation.exams[1 - side]));
            }
        }
        let largest = exams.iter().map(|&it| size(it)).max()?;
        for (own, &exam) in rivals.iter_mut().zip(&exams).filter(|it| size(*it.1) + largest > most)
        {
            own.extend(exams.iter().filter(|&&it| it != exam && size(it) + size(exam) > most));
        }
        let local = |own: Vec<usize>| {
            let mut own = Vec::from_iter(
                own.iter().filter_map(|it| exams.binary_search(it).ok()).map(|it| it as u32),
            );
            own.sort_unstable();
            own.dedup();
            own
        };
        let mut clique = Vec::from_iter(
            large_clique(rivals.into_iter().map(local).collect(), periods.len() + 1)
                .into_iter()
                .map(|it| exams[it]),
        );
        clique.truncate(periods.len() + 1);
        clique.sort_unstable();
        let share = clique.iter().all(|&a| clique.iter().all(|&b| a == b || self.shared(a, b) > 0));
        let why = if share {
            "share a student"
        } else {
            "share a student, are kept apart by a rule, or are too large to sit together"
        };
        let reason = format!(
            "Every two of these {} exams {why}, but {there}: {}.",
            clique.len(),
            self.names(&clique)
        );
        (clique.len() > periods.len()).then(|| Obstacle::in_rows(clique, reason))
    }
}
