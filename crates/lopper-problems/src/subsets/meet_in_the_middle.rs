//! Meeting in the middle, after Horowitz and Sahni (1974): the sums of half the items are listed, so
//! that only the other half need be searched.

/// The most sums in a list, and in all the lists of [`Reachable`].
const MOST_SUMS: usize = 1 << 22;

/// The distinct sums in ascending order, each with the number of subsets that have it.
type Sums = Vec<(i128, u128)>;

/// Merges a sorted list of sums with a copy in which `weight` is added to each. `join` combines the
/// values of two equal sums.
fn extended<T: Copy>(sums: &[(i128, T)], weight: i128, join: impl Fn(T, T) -> T) -> Vec<(i128, T)> {
    let mut merged = Vec::with_capacity(2 * sums.len());
    let mut plain = sums.iter().copied().peekable();
    for (sum, own) in sums.iter().map(|&(sum, own)| (sum + weight, own)) {
        merged.extend(std::iter::from_fn(|| plain.next_if(|it| it.0 < sum)));
        merged.push((sum, plain.next_if(|it| it.0 == sum).map_or(own, |it| join(own, it.1))));
    }
    merged.extend(plain);
    merged
}

/// Counts the subsets that sum to the target. It also returns the number of sums that were listed.
/// It returns `None` if either number is too large.
pub(super) fn count(weights: &[i128], target: i128) -> Option<(u128, u64)> {
    let (mut halves, mut listed): ([Sums; 2], _) = ([vec![(0, 1)], vec![(0, 1)]], 0);
    for &weight in weights {
        let shorter = halves.iter_mut().min_by_key(|sums| sums.len())?;
        listed += shorter.len();
        if 2 * shorter.len() > MOST_SUMS || listed > 16 * MOST_SUMS {
            return None;
        }
        *shorter = extended(shorter, weight, u128::saturating_add);
    }
    let mut falling = halves[1].iter().rev().peekable();
    let mut subsets: u128 = 0;
    for &(sum, ways) in &halves[0] {
        while falling.next_if(|other| sum + other.0 > target).is_some() {}
        let others =
            falling.peek().filter(|other| sum + other.0 == target).map_or(0, |other| other.1);
        subsets = subsets.saturating_add(ways.saturating_mul(others));
    }
    (subsets < u128::MAX).then_some((subsets, listed as u64))
}

/// For each of the last few items, the sums that it and those after it can make.
#[derive(Clone, Debug, Default)]
pub(super) struct Reachable(Vec<Vec<(i128, ())>>);

impl Reachable {
    /// Lists the sums from the last item backwards, until a longer list would cost more than the
    /// search that it saves.
    pub(super) fn new(weights: &[i128]) -> Self {
        let (mut lists, mut held) = (vec![vec![(0, ())]], 0);
        for (before, &weight) in weights.iter().enumerate().rev() {
            let last = &lists[lists.len() - 1];
            held += last.len();
            if held + 2 * last.len() > MOST_SUMS || last.len().ilog2() as usize > before + 1 {
                break;
            }
            lists.push(extended(last, weight, |(), ()| ()));
        }
        Self(lists)
    }

    /// Whether the last `items` are known not to make this sum.
    pub(super) fn rules_out(&self, items: usize, sum: i128) -> bool {
        self.0.get(items).is_some_and(|sums| sums.binary_search(&(sum, ())).is_err())
    }
}
