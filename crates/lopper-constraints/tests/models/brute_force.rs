//! Random models, against an evaluation of every tuple that shares no code with the solver.

use crate::*;
use fastrand::Rng;
use lopper_model::text::joined;
use std::collections::BTreeSet;

const VARIABLES: usize = 4;

type Tuple = [i64; VARIABLES];

/// A text, and its value for a tuple. A division by 0, or an index out of range, has none.
type Number = (String, Box<dyn Fn(&Tuple) -> Option<i64>>);
type Operation = fn(i64, i64, i64) -> Option<i64>;
type Truth = (String, Box<dyn Fn(&Tuple) -> bool>);

fn variable(random: &mut Rng) -> Number {
    let place = random.usize(..VARIABLES);
    (format!("x[{}]", place + 1), Box::new(move |it| Some(it[place])))
}

fn number(random: &mut Rng, depth: u32) -> Number {
    let (kind, constant) = (random.u32(..if depth == 0 { 4 } else { 17 }), random.i64(-3..=4));
    match kind {
        0 => return (format!("({constant})"), Box::new(move |_| Some(constant))),
        1..=3 => return variable(random),
        4 => {
            let (text, of) = truth(random, depth - 1);
            return (format!("({text})"), Box::new(move |it| Some(of(it).into())));
        }
        _ => {}
    }
    let ((a, left), (b, right)) = (number(random, depth - 1), number(random, depth - 1));
    let (c, third) = variable(random);
    let (text, of): (_, Operation) = match kind {
        5 | 6 => (format!("({a} + {b})"), |a, b, _| Some(a + b)),
        7 => (format!("({a} - {b})"), |a, b, _| Some(a - b)),
        8 => (format!("(2*{a} - 3*{b} + {c})"), |a, b, c| Some(2 * a - 3 * b + c)),
        9 => (format!("({a} * {b})"), |a, b, _| Some(a * b)),
        10 => (format!("(({a} + {b}) div {c})"), |a, b, c| (a + b).checked_div(c)),
        11 => (format!("(({a} + {b}) mod {c})"), |a, b, c| (a + b).checked_rem(c)),
        12 => (format!("({a} div 2 + {b} mod -3)"), |a, b, _| Some(a / 2 + b % -3)),
        13 => (format!("abs({a} - {b})"), |a, b, _| Some((a - b).abs())),
        14 => (format!("min({a}, {b}, {c})"), |a, b, c| Some(a.min(b).min(c))),
        15 => (format!("max({a}, {b})"), |a, b, _| Some(a.max(b))),
        _ => (format!("[{a}, 2, {b}][{c}]"), |a, b, c| {
            [a, 2, b].get(usize::try_from(c - 1).ok()?).copied()
        }),
    };
    (text, Box::new(move |it| of(left(it)?, right(it)?, third(it)?)))
}

/// A test of three numbers, which fails if one of them has no value.
fn test(text: String, parts: Vec<Number>, holds: impl Fn(&[i64]) -> bool + 'static) -> Truth {
    let values = move |it: &Tuple| parts.iter().map(|part| part.1(it)).collect::<Option<Vec<_>>>();
    (text, Box::new(move |it| values(it).is_some_and(|values| holds(&values))))
}

fn truth(random: &mut Rng, depth: u32) -> Truth {
    let kind = random.usize(..if depth == 0 { 10 } else { 14 });
    let count = match kind {
        0..=5 | 8 => 2,
        6 | 7 => random.usize(2..=4),
        _ => 1,
    };
    let mut part = || number(random, if matches!(kind, 6..=8) { depth / 2 } else { depth });
    let parts = Vec::from_iter((0..count).map(|_| part()));
    let listed = |separator: &str| joined(parts.iter().map(|it| &it.0), separator);
    match kind {
        0..=5 => {
            let sign = [" = ", " != ", " < ", " <= ", " > ", " >= "][kind];
            let all = |a, b| [a == b, a != b, a < b, a <= b, a > b, a >= b];
            test(listed(sign), parts, move |it| all(it[0], it[1])[kind])
        }
        6 | 7 => test(format!("all_different({})", listed(", ")), parts, |it| {
            BTreeSet::from_iter(it).len() == it.len()
        }),
        8 => {
            let rows =
                Vec::from_iter((0..random.usize(..20)).map(|_| [0; 2].map(|_| random.i64(-2..=4))));
            let text = joined(rows.iter().map(|[a, b]| format!("({a}, {b})")), ", ");
            test(format!("({}) in {{{text}}}", listed(", ")), parts, move |it| {
                rows.iter().any(|row| row == it)
            })
        }
        9 => test(format!("{} + 0 in {{-1, 2, 3}}", listed("")), parts, |it| {
            [-1, 2, 3].contains(&it[0])
        }),
        _ => {
            let ((a, left), (b, right)) = (truth(random, depth - 1), truth(random, depth - 1));
            let sign = ["and", "or", "implies", "or not"][kind - 10];
            let of = move |a: bool, b: bool| [a && b, a || b, !a || b, a || !b][kind - 10];
            (format!("({a}) {sign} ({b})"), Box::new(move |it| of(left(it), right(it))))
        }
    }
}

struct Case {
    /// The declaration is line 1, and each constraint has the next line.
    text: String,
    tuples: Vec<Tuple>,
    constraints: Vec<Truth>,
}

impl Case {
    fn new(random: &mut Rng) -> Self {
        let low = random.i64(-3..=1);
        let values = Vec::from_iter(
            (low..low + random.i64(2..=6)).filter(|&it| it == low || random.u8(..5) > 0),
        );
        let digit = |code: usize, place: usize| {
            values[code / values.len().pow(place as u32) % values.len()]
        };
        let tuples = (0..values.len().pow(VARIABLES as u32))
            .map(|code| std::array::from_fn(|it| digit(code, it)));
        let constraints = Vec::from_iter((0..random.u32(1..=3)).map(|_| {
            let depth = random.u32(..3);
            truth(random, depth)
        }));
        let lines = joined(constraints.iter().map(|it| &it.0), "\n");
        let text = format!("x[1..{VARIABLES}] in {{{}}}\n{lines}", joined(&values, ", "));
        Self { text, tuples: tuples.collect(), constraints }
    }

    fn solutions(&self, has_line: impl Fn(usize) -> bool) -> BTreeSet<Tuple> {
        let holds = |tuple: &Tuple| {
            self.constraints.iter().zip(2..).all(|(it, line)| !has_line(line) || it.1(tuple))
        };
        self.tuples.iter().copied().filter(holds).collect()
    }
}

fn tuples(found: &[Value]) -> BTreeSet<Tuple> {
    let tuple = |it: &Value| std::array::from_fn(|place| it["x"][place].as_i64().unwrap());
    let distinct = BTreeSet::from_iter(found.iter().map(tuple));
    assert_eq!(distinct.len(), found.len());
    distinct
}

const HEURISTICS: [&str; 9] = [
    "none",
    "forward",
    "arcs",
    "bounds",
    "fewest,degree,least-constraining",
    "forward,fewest,restarts",
    "backjump",
    "arcs,backjump",
    "all",
];

#[test]
fn every_method_finds_exactly_the_solutions() {
    let random = &mut Rng::with_seed(1);
    let mut solvable = 0;
    for _ in 0..1200 {
        let case = Case::new(random);
        let expected = case.solutions(|_| true);
        solvable += usize::from(!expected.is_empty());
        for heuristics in HEURISTICS {
            let found = run(&*model(&case.text, heuristics), &Request::new(Want::All)).0;
            assert_eq!(tuples(&found), expected, "{heuristics}\n{}", case.text);
        }
    }
    assert!((400..1000).contains(&solvable), "{solvable}");
}

#[test]
fn the_optima_are_those_of_brute_force() {
    let random = &mut Rng::with_seed(2);
    for _ in 0..1000 {
        let (case, (objective, of), sign) =
            (Case::new(random), number(random, 2), if random.bool() { 1 } else { -1 });
        let text = format!(
            "{}\n{} {objective}",
            case.text,
            if sign > 0 { "maximize" } else { "minimize" }
        );
        let mut expected = case.solutions(|_| true);
        let best = expected.iter().filter_map(&of).max_by_key(|it| sign * it);
        expected.retain(|it| best.is_some() && of(it) == best);
        for (found, summary) in
            [solve(&text, Want::All), run(&*model(&text, "forward"), &Request::new(Want::All))]
        {
            assert_eq!((value(&summary), tuples(&found)), (best, expected.clone()), "{text}");
        }
    }
}

#[test]
fn a_conflict_has_no_solution_and_needs_each_of_its_lines() {
    let random = &mut Rng::with_seed(3);
    let cases = (0..1000).map(|_| Case::new(random)).filter(|it| it.solutions(|_| true).is_empty());
    let mut longest = 0;
    for case in cases {
        let lines = solve(&case.text, Want::First).1.obstacle.unwrap().lines;
        assert!(case.solutions(|it| lines.contains(&it)).is_empty(), "{}", case.text);
        for dropped in &lines {
            assert!(
                !case.solutions(|it| it != *dropped && lines.contains(&it)).is_empty(),
                "{}",
                case.text
            );
        }
        longest = longest.max(lines.len());
    }
    assert!(longest > 1);
}

/// These have no bit set, or one of many words, and the search halves them.
#[test]
fn wide_domains_have_the_solutions_of_narrow_ones() {
    let random = &mut Rng::with_seed(4);
    for _ in 0..400 {
        let case = Case::new(random);
        let (declaration, rest) = case.text.split_once('\n').unwrap();
        let (set, wide) =
            (declaration.split_once(" in ").unwrap().1, [100, 40_000][random.usize(..2)]);
        let text = format!("x[1..4] in -{wide}..{wide}\n{rest}\nfor i in 1..4: x[i] + 0 in {set}");
        if (SPEC.load)(&input(&text)).is_ok() {
            assert_eq!(tuples(&solve(&text, Want::All).0), case.solutions(|_| true), "{text}");
        }
    }
}

/// The solver finds the machines in these, and orders their tasks before it gives them times.
#[test]
fn schedules_are_those_of_brute_force() {
    let random = &mut Rng::with_seed(5);
    for _ in 0..60 {
        let (last, mut constraints) = (random.i64(4..=8), Vec::<Truth>::new());
        for (a, b) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3), (2, 0)] {
            let (gap, other) = (random.i64(1..=3), random.i64(0..12).min(2));
            let text =
                format!("x[{0}] + {gap} <= x[{1}] or x[{1}] + {other} <= x[{0}]", a + 1, b + 1);
            constraints
                .push((text, Box::new(move |it| it[a] + gap <= it[b] || it[b] + other <= it[a])));
        }
        let text =
            format!("x[1..4] in 0..{last}\n{}", joined(constraints.iter().map(|it| &it.0), "\n"));
        let tuple =
            |code: i64| std::array::from_fn(|it| code / (last + 1).pow(it as u32) % (last + 1));
        let case = Case { text, tuples: (0..(last + 1).pow(4)).map(tuple).collect(), constraints };
        let expected = case.solutions(|_| true);
        for heuristics in ["bounds,restarts", "all"] {
            let found = run(&*model(&case.text, heuristics), &Request::new(Want::All)).0;
            assert_eq!(tuples(&found), expected, "{heuristics}\n{}", case.text);
        }
        let summary =
            solve(&format!("{}\nminimize 2*x[1] - x[2] + max(x)", case.text), Want::First).1;
        let best = expected.iter().map(|it| 2 * it[0] - it[1] + it.iter().max().unwrap()).min();
        assert_eq!(value(&summary), best, "{}", case.text);
    }
}
