//! Variables that take the values of one of some rows. Every value that is left stands in a row that is possible.

use super::member::Ranges;
use crate::lists::Lists;
use crate::network::{Builder, Open, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{Narrowed, Store, Var, WIDEST_BIT_SET, Wipeout, ones};

/// A constraint is turned into a table only if that takes at most this many trials.
const MOST_TABULATED: i64 = 4096;

/// Two variables that each span at most 64 values.
struct Pairs {
    /// Each, with its first value.
    ends: [(Var, i64); 2],
    /// For each value of the first, the values of the second that go with it.
    partners: Box<[u64]>,
}

impl Propagator for Pairs {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let [(a, first_a), (b, first_b)] = self.ends;
        let (own, others, mut kept) = (store.window(a, first_a), store.window(b, first_b), [0; 2]);
        for value in ones(own) {
            let partners = self.partners[value] & others;
            kept = [kept[0] | u64::from(partners != 0) << value, kept[1] | partners];
        }
        if kept[0] != own {
            store.keep(a, first_a, kept[0])?;
        }
        if kept[1] != others {
            store.keep(b, first_b, kept[1])?;
        }
        Ok(if kept.into_iter().any(u64::is_power_of_two) {
            Outcome::Entailed
        } else {
            Outcome::Fixpoint
        })
    }
}

struct Column {
    var: Var,
    /// The values that stand in it, in order.
    values: Box<[i64]>,
    /// Those whose rows may still be possible.
    open: Open,
    /// For each value, its rows: the words of them that are not 0, each with its place.
    rows: Lists<(usize, u64)>,
    /// The first of the cells that say, for each value, which of those words last had a possible row.
    residues: usize,
    /// The cell with the size of the domain when it was last looked at.
    size: usize,
}

/// The Compact-Table of Demeulenaere and others (2016): a bit for each row says whether it is still possible.
struct Table {
    columns: Box<[Column]>,
    possible: usize,
    words: usize,
}

impl Table {
    /// Drops the rows of the values that a variable has lost, by way of those or of the rest, whichever is less work.
    fn update(&self, column: &Column, store: &mut Store, lost: &mut Vec<usize>) -> Narrowed {
        let mut work = [0, self.words];
        lost.clear();
        column.open.retain(store, |store, value| {
            let stays = store.has(column.var, column.values[value]);
            work[usize::from(stays)] += column.rows[value].len();
            lost.extend((!stays).then_some(value));
            stays
        });
        if work[0] <= work[1] {
            for &(word, rows) in lost.iter().flat_map(|&value| &column.rows[value]) {
                store.write(self.possible + word, store.cell(self.possible + word) & !rows);
            }
            return Ok(());
        }
        let mut kept = vec![0; self.words];
        column.open.try_for_each(store, |_, value| {
            column.rows[value].iter().for_each(|&(word, rows)| kept[word] |= rows);
            Ok(())
        })?;
        (self.possible..)
            .zip(kept)
            .for_each(|(cell, rows)| store.write(cell, store.cell(cell) & rows));
        Ok(())
    }

    /// Removes the values that have no possible row.
    fn filter(&self, column: &Column, store: &mut Store) -> Narrowed {
        column.open.try_for_each(store, |store, value| {
            let (rows, residue) = (&column.rows[value], column.residues + value);
            let is_possible =
                |&(word, rows): &(usize, u64)| store.cell(self.possible + word) & rows != 0;
            if !is_possible(&rows[store.cell(residue) as usize]) {
                match rows.iter().position(is_possible) {
                    Some(place) => store.write(residue, place as u64),
                    None => store.remove(column.var, column.values[value])?,
                }
            }
            Ok(())
        })
    }
}

impl Propagator for Table {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let mut lost = Vec::new();
        for column in &self.columns {
            if store.size(column.var) as u64 != store.cell(column.size) {
                self.update(column, store, &mut lost)?;
            }
        }
        if store.cells(self.possible, self.words).iter().all(|&rows| rows == 0) {
            return Err(Wipeout::UNNAMED);
        }
        let (mut open, mut is_wide) = (0, false);
        for column in &self.columns {
            if !store.is_fixed(column.var) {
                is_wide |= store.width(column.var) >= WIDEST_BIT_SET;
                self.filter(column, store)?;
                open += usize::from(!store.is_fixed(column.var));
            }
            // A wide domain may have been left on a value that is in no row.
            store.write(column.size, if is_wide { 0 } else { store.size(column.var) as u64 });
        }
        Ok(match open {
            _ if is_wide => Outcome::Unsettled,
            0 => Outcome::Entailed,
            _ => Outcome::Fixpoint,
        })
    }
}

impl Builder {
    /// `cells` are the rows, one after another. There is at least one variable.
    pub fn table(&mut self, variables: &[Var], cells: &[i64]) {
        let first_place = |var: &Var| variables.iter().position(|it| it == var).unwrap_or_default();
        let firsts = Vec::from_iter(variables.iter().map(first_place));
        let is_possible = |row: &&[i64]| {
            (0..row.len())
                .all(|it| self.store.has(variables[it], row[it]) && row[it] == row[firsts[it]])
        };
        let rows = Vec::from_iter(cells.chunks_exact(variables.len()).filter(is_possible));
        if rows.is_empty() {
            return self.fail();
        }
        let (truth, mut open) = (self.truth(), Vec::new());
        for (place, &var) in variables.iter().enumerate().filter(|it| firsts[it.0] == it.0) {
            let values = Vec::from_iter(rows.iter().map(|row| row[place]));
            self.member(truth, var, &Ranges::of(values.clone()));
            open.extend((!self.store.is_fixed(var)).then_some((var, values)));
        }
        let wakes = open.iter().map(|it| Wake::Any(it.0));
        match &open[..] {
            [] | [_] => {}
            [a, b] if self.store.width(a.0).max(self.store.width(b.0)) < 64 => {
                let (a, b) =
                    if self.store.size(a.0) <= self.store.size(b.0) { (a, b) } else { (b, a) };
                let ends = [a.0, b.0].map(|var| (var, self.store.min(var)));
                let mut partners = vec![0; self.store.width(a.0) as usize + 1];
                a.1.iter()
                    .zip(&b.1)
                    .for_each(|(a, b)| partners[(a - ends[0].1) as usize] |= 1 << (b - ends[1].1));
                self.add(Pairs { ends, partners: partners.into() }, Priority::Constant, wakes);
            }
            _ => {
                let (columns, words) = (
                    open.iter().map(|it| self.column(it.0, &it.1)).collect(),
                    rows.len().div_ceil(64),
                );
                let possible = self.store.add_cells(
                    (0..words).map(|it| !0 >> (64 * it + 64).saturating_sub(rows.len())),
                );
                self.add(Table { columns, possible, words }, Priority::Linear, wakes);
            }
        }
    }

    fn column(&mut self, var: Var, cells: &[i64]) -> Column {
        let mut sorted = Vec::from_iter(cells.iter().copied().zip(0usize..));
        sorted.sort_unstable();
        let (mut values, mut rows) = (Vec::new(), Vec::new());
        for own in sorted.chunk_by(|a, b| a.0 == b.0) {
            let words = own.chunk_by(|a, b| a.1 / 64 == b.1 / 64);
            let word = |run: &[(i64, usize)]| {
                (run[0].1 / 64, run.iter().fold(0, |all, it| all | 1 << (it.1 % 64)))
            };
            rows.extend(words.map(|run| (values.len(), word(run))));
            values.push(own[0].0);
        }
        Column {
            var,
            open: Open::new(&mut self.store, values.len()),
            rows: Lists::new(values.len(), &rows),
            residues: self.store.add_cells(values.iter().map(|_| 0)),
            size: self.store.add_cells([0]),
            values: values.into(),
        }
    }

    /// Adds the table of a function, and says so, unless its arguments have too many values.
    pub fn tabulate(
        &mut self,
        arguments: &[Var],
        result: Var,
        function: &dyn Fn(&[i64]) -> Option<i64>,
    ) -> bool {
        let trials = arguments.iter().fold(1, |all, &var| self.store.size(var).saturating_mul(all));
        if trials > MOST_TABULATED {
            return false;
        }
        let domains =
            Vec::from_iter(arguments.iter().map(|&var| Vec::from_iter(self.store.values(var))));
        let (mut cells, mut row) = (Vec::new(), vec![0; arguments.len()]);
        for mut trial in 0..trials as usize {
            for (cell, values) in row.iter_mut().zip(&domains).rev() {
                (*cell, trial) = (values[trial % values.len()], trial / values.len());
            }
            if let Some(value) = function(&row) {
                cells.extend(row.iter().copied().chain([value]));
            }
        }
        self.table(&[arguments, &[result]].concat(), &cells);
        true
    }
}
