//! Compares every model of an instance with solutions that were found another way.

use crate::*;

pub fn tuples(length: usize, values: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..values.pow(length as u32)).map(move |code| {
        (0..length).map(|place| code / values.pow(place as u32) % values).collect()
    })
}

pub fn distinct<T: PartialEq>(items: &[T]) -> bool {
    (0..items.len()).all(|place| !items[..place].contains(&items[place]))
}

/// Checks every model of the instance, and that the answer checker accepts what they find.
/// Returns the number of solutions.
#[track_caller]
pub fn assert_solutions(
    instance: &Case,
    expected: impl Iterator<Item = Value>,
    value: Option<String>,
) -> usize {
    let mut expected: Vec<String> = expected.map(|solution| solution.to_string()).collect();
    expected.sort();
    let models =
        instance.styles().into_iter().map(|style| instance.styled(style) as Box<dyn Solver>);
    for solver in models.chain([instance.solver(Want::First)]) {
        let counted = solver.solve(&Request::new(Want::Count), &mut |_| ControlFlow::Continue(()));
        assert_eq!(counted.unwrap().count, expected.len() as u128, "{instance:?}");
        assert_eq!(solve(&*solver, Want::All), (expected.clone(), value.clone()), "{instance:?}");
        let (first, _) = solve(&*solver, Want::First);
        assert!(
            first.len() == expected.len().min(1)
                && first.iter().all(|first| expected.contains(first))
        );
    }
    let answer = expected.last().map_or("none", |last| last.trim_matches('"'));
    let verdict = plain(instance).check_solution(answer, &Options::default()).unwrap();
    assert!(verdict.right, "{answer} for {instance:?}: {}", verdict.reason);
    expected.len()
}

/// Runs a case for each seed. The cases must not all be of one kind.
pub fn for_seeds(seeds: u64, case: impl Fn(&mut Rng) -> usize) {
    let counts: Vec<usize> = (0..seeds).map(|seed| case(&mut Rng::with_seed(seed))).collect();
    assert!(
        counts.iter().any(|&count| count > 1) && counts.iter().any(|&count| count <= 1),
        "{counts:?}"
    );
}
