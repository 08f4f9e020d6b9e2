//! Many exams that all clash, by a tabu search that adds one, or swaps one for another.

use super::Session;

/// In looks at an exam: about a tenth of a second.
const EFFORT: usize = 40_000_000;

/// The steps that an exam stays out for, and between fresh starts.
const TENURE: usize = 7;
const RUN: usize = 60;

impl Session {
    /// Ascending, and never empty. Once `stop` says so, it is the best so far.
    pub(super) fn clique(&self, stop: &dyn Fn() -> bool) -> Vec<usize> {
        let (count, mut rng) = (self.sizes.len(), fastrand::Rng::with_seed(0));
        let (mut best, mut clique) = (Vec::new(), Vec::<usize>::new());
        // For each exam: its neighbours in the clique, and the step at which it may come in.
        let (mut joined, mut free_at) = (vec![0; count], vec![0; count]);
        let mut last_gain = 0;
        for step in 0..(EFFORT / count).min(100 * count) {
            if step % RUN == RUN - 1 && stop() {
                break;
            }
            let (mut next, mut most, mut ties) = (None, 0, 0);
            let is_stale = step > last_gain + RUN;
            for exam in (0..count)
                .filter(|&exam| free_at[exam] <= step && self.clashes[exam].len() >= best.len())
            {
                let worth = if is_stale { 0 } else { joined[exam] };
                if worth >= most {
                    ties = if worth > most { 1 } else { ties + 1 };
                    (most, next) = (worth, if rng.u32(..ties) == 0 { Some(exam) } else { next });
                }
            }
            let Some(next) = next else { continue };
            let is_neighbour =
                |member: usize| self.clashes[next].binary_search_by_key(&member, |it| it.0).is_ok();
            for member in clique.extract_if(.., |&mut member| !is_neighbour(member)) {
                self.neighbours(member).for_each(|other| joined[other] -= 1);
                free_at[member] = step + TENURE;
            }
            self.neighbours(next).for_each(|other| joined[other] += 1);
            clique.push(next);
            free_at[next] = usize::MAX;
            if is_stale || clique.len() > best.len() {
                last_gain = step;
            }
            if clique.len() > best.len() {
                best.clone_from(&clique);
            }
        }
        best.sort_unstable();
        best
    }
}
