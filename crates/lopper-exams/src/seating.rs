//! Seats the exams of one period in its rooms, or shows that this cannot be done.

use crate::session::{Seating, Session};
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoSeats {
    Impossible,
    /// No way was found, but not every way was tried.
    Undecided,
}

struct Packer<'a> {
    session: &'a Session,
    /// Those that need whole rooms come first, and then the larger ones.
    exams: Vec<usize>,
    /// The rooms, with the largest first.
    rooms: Vec<usize>,
    /// For each of those, its free seats.
    free: Vec<u32>,
    seatings: Vec<Seating>,
    tries: u64,
}

impl Session {
    /// A seating for each of these exams, in their order.
    pub fn pack(&self, period: usize, exams: &[usize]) -> Result<Vec<Seating>, NoSeats> {
        let (mut order, mut rooms) = (exams.to_vec(), Vec::from_iter(0..self.rooms.len()));
        order.sort_by_key(|&it| (!self.exams[it].has_own_room, Reverse(self.exams[it].size())));
        rooms.sort_by_key(|&room| Reverse(self.rooms[room].seats[period]));
        let free = rooms.iter().map(|&room| self.rooms[room].seats[period]).collect();
        let seatings = vec![Vec::new(); exams.len()];
        let mut packer = Packer { session: self, exams: order, rooms, free, seatings, tries: 0 };
        if !packer.seat(0) {
            return Err(if packer.tries >= self.packing_tries {
                NoSeats::Undecided
            } else {
                NoSeats::Impossible
            });
        }
        let place = |exam: &usize| packer.exams.iter().position(|it| it == exam).unwrap_or(0);
        Ok(exams.iter().map(|exam| packer.seatings[place(exam)].clone()).collect())
    }

    /// The same test, with no search where the seats only have to be counted.
    pub fn can_seat(&self, period: usize, exams: &[usize]) -> Result<(), NoSeats> {
        let needed: u64 = exams.iter().map(|&exam| u64::from(self.exams[exam].size())).sum();
        let is_sum = (self.splits || self.rooms.len() == 1)
            && !exams.iter().any(|&it| self.exams[it].has_own_room);
        match needed <= self.seats(period) {
            false => Err(NoSeats::Impossible),
            true if is_sum => Ok(()),
            true => self.pack(period, exams).map(drop),
        }
    }

    /// Shares the students of each exam among the rooms that it has been given, so that no room is too
    /// full if that can be done. Any numbers that are given are kept as far as they fit.
    pub fn share_out(&self, period: usize, exams: &[usize], seatings: &mut [Seating]) {
        let mut free = Vec::from_iter(self.rooms.iter().map(|room| room.seats[period]));
        let mut lacking = Vec::new();
        for &exam in exams {
            let mut left = self.exams[exam].size();
            for (room, seats) in &mut seatings[exam] {
                *seats = (*seats).min(left).min(free[*room]);
                (left, free[*room]) = (left - *seats, free[*room] - *seats);
            }
            lacking.push(left);
        }
        let mut over = Vec::new();
        for (&exam, lacking) in exams.iter().zip(lacking) {
            let mut seats = |_: &u32| {
                augment(exam, exams, seatings, &mut free, &mut vec![false; self.rooms.len()])
            };
            over.push(lacking - (0..lacking).take_while(|it| seats(it)).count() as u32);
        }
        for (&exam, over) in exams.iter().zip(over) {
            seatings[exam].last_mut().into_iter().for_each(|last| last.1 += over);
        }
    }
}

/// Seats one more student of an exam, by moving others to their exams' other rooms if need be.
fn augment(
    exam: usize,
    exams: &[usize],
    seatings: &mut [Seating],
    free: &mut [u32],
    is_seen: &mut [bool],
) -> bool {
    if let Some(part) = seatings[exam].iter_mut().find(|it| free[it.0] > 0) {
        (part.1, free[part.0]) = (part.1 + 1, free[part.0] - 1);
        return true;
    }
    for part in 0..seatings[exam].len() {
        let room = seatings[exam][part].0;
        if std::mem::replace(&mut is_seen[room], true) {
            continue;
        }
        for &other in exams.iter().filter(|&&it| it != exam) {
            let Some(theirs) = seatings[other].iter().position(|it| it.0 == room && it.1 > 0)
            else {
                continue;
            };
            if augment(other, exams, seatings, free, is_seen) {
                seatings[other][theirs].1 -= 1;
                seatings[exam][part].1 += 1;
                return true;
            }
        }
    }
    false
}

impl Packer<'_> {
    /// Seats the exams from this one on. It recurses once for each exam of the period.
    fn seat(&mut self, next: usize) -> bool {
        let size = |&exam: &usize| u64::from(self.session.exams[exam].size());
        let needed: u64 = self.exams[next..].iter().map(size).sum();
        let Some(exam) = self.exams.get(next).map(|&it| &self.session.exams[it]) else {
            return true;
        };
        if needed > self.free.iter().map(|it| u64::from(*it)).sum() {
            false
        } else if exam.has_own_room {
            self.take_whole_rooms(next, exam.size(), 0)
        } else if self.session.splits {
            (next..self.exams.len()).all(|it| self.pour(it))
        } else {
            self.take_a_room(next, exam.size())
        }
    }

    fn is_like_the_last(&self, place: usize, from: usize) -> bool {
        place > from && self.free[place] == self.free[place - 1]
    }

    fn take_a_room(&mut self, next: usize, size: u32) -> bool {
        let mut places =
            Vec::from_iter((0..self.free.len()).filter(|&it| self.free[it] >= size.max(1)));
        places.sort_by_key(|&it| self.free[it]);
        places.dedup_by_key(|it| self.free[*it]);
        places
            .into_iter()
            .any(|place| self.attempt(next, place, size, size, |packer| packer.seat(next + 1)))
    }

    /// Gives an exam empty rooms from this place on, until they hold `left` more students.
    fn take_whole_rooms(&mut self, next: usize, left: u32, from: usize) -> bool {
        let is_empty = |&place: &usize| self.free[place] > 0 && !self.is_like_the_last(place, from);
        let mut places = Vec::from_iter((from..self.free.len()).filter(is_empty));
        // One room is tried first, and the smallest that will do.
        places.sort_by_key(|&it| {
            if self.free[it] >= left { (0, Reverse(it)) } else { (it + 1, Reverse(0)) }
        });
        places.into_iter().any(|place| match self.free[place] {
            seats if seats >= left => {
                self.attempt(next, place, left, seats, |it| it.seat(next + 1))
            }
            seats => {
                let rest = |it: &mut Self| it.take_whole_rooms(next, left - seats, place + 1);
                self.session.splits && self.attempt(next, place, seats, seats, rest)
            }
        })
    }

    /// Puts some students in a room, which loses `taken` seats, and takes that back if the rest fails.
    fn attempt(
        &mut self,
        next: usize,
        place: usize,
        students: u32,
        taken: u32,
        rest: impl FnOnce(&mut Self) -> bool,
    ) -> bool {
        self.tries += 1;
        let before = self.free[place];
        self.free[place] = before - taken;
        self.seatings[next].push((self.rooms[place], students));
        self.tries < self.session.packing_tries && rest(self) || {
            self.free[place] = before;
            self.seatings[next].pop();
            false
        }
    }

    /// Seats an exam that may be split: in the tightest room that holds the rest, or else the largest.
    fn pour(&mut self, next: usize) -> bool {
        let mut left = self.session.exams[self.exams[next]].size();
        loop {
            let free = |place: &usize| self.free[*place];
            let tightest =
                (0..self.free.len()).filter(|it| free(it) >= left.max(1)).min_by_key(free);
            let Some(place) = tightest.or((0..self.free.len()).max_by_key(free)) else {
                return false;
            };
            let seats = left.min(self.free[place]);
            self.seatings[next].push((self.rooms[place], seats));
            (left, self.free[place]) = (left - seats, self.free[place] - seats);
            if left == 0 {
                return true;
            }
        }
    }
}
