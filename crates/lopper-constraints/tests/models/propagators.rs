//! Each propagator on random small domains, against a test of every tuple that shares no code with it.

use crate::flatzinc::printed;
use fastrand::Rng;
use lopper_constraints::flatzinc::Options;
use lopper_model::text::joined;
use std::collections::BTreeSet;

/// An argument is a variable, by its place, or a number.
#[derive(Clone, Copy)]
enum Item {
    Variable(usize),
    Number(i64),
}

impl std::fmt::Display for Item {
    fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Variable(place) => write!(to, "v{place}"),
            Self::Number(number) => write!(to, "{number}"),
        }
    }
}

fn list<T: std::fmt::Display>(items: &[T]) -> String {
    format!("[{}]", joined(items, ","))
}

fn set(members: &[i64]) -> String {
    format!("{{{}}}", joined(members, ","))
}

/// A call, the items that it reads, and its test of their values.
type Constraint = (String, Vec<Item>, Box<dyn Fn(&[i64]) -> bool>);

fn constraint(
    call: String,
    items: &[Item],
    holds: impl Fn(&[i64]) -> bool + 'static,
) -> Constraint {
    (call, items.to_vec(), Box::new(holds))
}

struct Case {
    random: Rng,
    domains: Vec<Vec<i64>>,
    /// Whether a constraint may have one variable twice.
    repeats: bool,
}

/// Past this many tuples, further arguments are numbers.
const MOST_TUPLES: usize = 1200;

impl Case {
    fn some(&mut self, values: impl IntoIterator<Item = i64>) -> Vec<i64> {
        values.into_iter().filter(|_| self.random.u8(..4) > 0).collect()
    }

    fn among(&mut self, values: &[i64]) -> Item {
        let fits = |own: &Vec<i64>| own.iter().all(|it| values.contains(it));
        let old = Vec::from_iter((0..self.domains.len()).filter(|&it| fits(&self.domains[it])));
        let domain = self.some(values.iter().copied());
        let tuples = self.domains.iter().map(Vec::len).product::<usize>() * domain.len();
        let is_full = tuples > MOST_TUPLES;
        if self.repeats && !old.is_empty() && (is_full || self.random.u8(..5) == 0) {
            return Item::Variable(old[self.random.usize(..old.len())]);
        } else if domain.is_empty() || is_full || self.random.u8(..10) == 0 {
            return Item::Number(values[self.random.usize(..values.len())]);
        }
        self.domains.push(domain);
        Item::Variable(self.domains.len() - 1)
    }

    fn between(&mut self, count: usize, low: i64, high: i64) -> Vec<Item> {
        (0..count).map(|_| self.among(&Vec::from_iter(low..=high))).collect()
    }

    /// A few values: close together, across the edge of a word, over several words, or too far apart for bits.
    fn values(&mut self) -> Vec<i64> {
        let (first, step) = match self.random.u8(..10) {
            0 => (61, 1),
            1 => (-70, 35),
            2 => (-100, 50),
            3 => (-80_000, 40_000),
            _ => (self.random.i64(-3..=1), 1),
        };
        (0..5).map(|it| first + step * it).collect()
    }

    fn numbers(&mut self, count: usize) -> Vec<Item> {
        let values = self.values();
        (0..count).map(|_| self.among(&values)).collect()
    }

    fn constants(&mut self, count: usize, low: i64, high: i64) -> Vec<i64> {
        (0..count).map(|_| self.random.i64(low..=high)).collect()
    }

    /// A test as it stands, reified, or implied.
    fn wrapped(&mut self, name: &str, (arguments, mut items, holds): Constraint) -> Constraint {
        let (form, count) = (self.random.usize(..3), items.len());
        if form == 0 {
            return (format!("{name}({arguments})"), items, holds);
        }
        items.extend(self.between(1, 0, 1));
        let call = format!("{name}{}({arguments},{})", ["", "_reif", "_imp"][form], items[count]);
        constraint(call, &items, move |it| {
            holds(&it[..count]) == (it[count] == 1) || form == 2 && it[count] == 0
        })
    }
}

fn comparison(case: &mut Case) -> Constraint {
    let (kind, count) = (case.random.usize(..4), case.random.usize(..12));
    let sign = ["eq", "ne", "le", "lt"][kind];
    let compares = move |a: i128, b: i128| [a == b, a != b, a <= b, a < b][kind];
    if case.random.u8(..3) == 0 {
        let pair = case.numbers(2);
        let test =
            constraint(joined(&pair, ","), &pair, move |it| compares(it[0].into(), it[1].into()));
        return case.wrapped(&format!("int_{sign}"), test);
    }
    let items = if count > 4 { case.between(count, 0, 1) } else { case.numbers(count) };
    let (reach, scale) =
        (case.random.i64(1..=3), if case.random.u8(..8) == 0 { 1 << 57 } else { 1 });
    let times = Vec::from_iter(case.constants(count, -reach, reach).iter().map(|it| it * scale));
    let bound = case.random.i64(-3..=3) * scale;
    let arguments = format!("{},{},{bound}", list(&times), list(&items));
    let sum =
        move |it: &[i64]| times.iter().zip(it).map(|(&a, &b)| i128::from(a) * i128::from(b)).sum();
    case.wrapped(
        &format!("int_lin_{sign}"),
        constraint(arguments, &items, move |it| compares(sum(it), bound.into())),
    )
}

fn grid(case: &mut Case) -> Constraint {
    let (stride, bound) = ([2, 4, 5, 70][case.random.usize(..4)], case.random.i64(-3..=3));
    let columns = [-1, 0, 2, stride - 2];
    let places = Vec::from_iter(
        (-1..3).flat_map(|row| columns.map(|it| row * stride + it - bound + row / 2)),
    );
    let places = Vec::from_iter(BTreeSet::from_iter(places));
    let items = [
        case.between(1, -1, 2)[0],
        case.among(&Vec::from_iter(BTreeSet::from(columns))),
        case.among(&places),
    ];
    let call = format!("int_lin_eq([{stride},1,-1],{},{bound}) :: domain", list(&items));
    constraint(call, &items, move |it| stride * it[0] + it[1] - it[2] == bound)
}

fn membership(case: &mut Case) -> Constraint {
    let values = case.values();
    let (item, members) = (case.among(&values), case.some(values));
    let arguments = format!("{item},{}", set(&members));
    case.wrapped("set_in", constraint(arguments, &[item], move |it| members.contains(&it[0])))
}

fn logic(case: &mut Case) -> Constraint {
    let (kind, count) = (case.random.usize(..12), case.random.usize(..12));
    let items = case.between(if kind < 5 { count + 1 } else { 3 }, 0, 1);
    let (all, last, cut) = (list(&items[..items.len() - 1]), items[items.len() - 1], count / 2);
    match kind {
        0 | 1 => {
            let arguments = format!("{},{}", list(&items[..cut]), list(&items[cut..]));
            case.wrapped(
                "bool_clause",
                constraint(arguments, &items, move |it| {
                    it[..cut].contains(&1) || it[cut..].contains(&0)
                }),
            )
        }
        2 => constraint(format!("array_bool_or({all},{last})"), &items, move |it| {
            it[..count].contains(&1) == (it[count] == 1)
        }),
        3 => constraint(format!("array_bool_and({all},{last})"), &items, move |it| {
            it[..count].contains(&0) == (it[count] == 0)
        }),
        4 => constraint(format!("array_bool_xor({})", list(&items)), &items, |it| {
            it.iter().sum::<i64>() % 2 == 1
        }),
        5..=7 => {
            let call = format!("bool_{}({})", ["and", "or", "xor"][kind - 5], joined(&items, ","));
            constraint(call, &items, move |it| {
                [it[0] & it[1], it[0] | it[1], it[0] ^ it[1]][kind - 5] == it[2]
            })
        }
        _ => {
            let holds = move |it: &[i64]| {
                [it[0] == it[1], it[0] != it[1], it[0] <= it[1], it[0] < it[1]][kind - 8]
            };
            case.wrapped(
                ["bool_eq", "bool_not", "bool_le", "bool_lt"][kind - 8],
                constraint(joined(&items[..2], ","), &items[..2], holds),
            )
        }
    }
}

fn arithmetic(case: &mut Case) -> Constraint {
    let kind = case.random.usize(..8);
    let mut items = if kind == 6 { case.between(2, -2, 3) } else { case.numbers(1) };
    items.extend(case.numbers(2 - items.len()));
    items.extend(if case.random.bool() { case.between(1, -9, 9) } else { case.numbers(1) });
    if kind == 7 {
        return constraint(format!("int_abs({},{})", items[0], items[2]), &items, |it| {
            it[0].abs() == it[2]
        });
    }
    let power = |a: i64, b: i64| {
        a.checked_pow(b.unsigned_abs() as u32)
            .and_then(|it| if b < 0 { 1i64.checked_div(it) } else { Some(it) })
    };
    let name = ["plus", "times", "div", "mod", "min", "max", "pow"][kind];
    constraint(format!("int_{name}({})", joined(&items, ",")), &items, move |it| {
        let (a, b) = (it[0], it[1]);
        [
            Some(a + b),
            Some(a * b),
            a.checked_div(b),
            a.checked_rem(b),
            Some(a.min(b)),
            Some(a.max(b)),
            power(a, b),
        ][kind]
            == Some(it[2])
    })
}

fn extreme(case: &mut Case) -> Constraint {
    let (count, is_greatest) = (case.random.usize(1..6), case.random.bool());
    let (items, name) = (case.numbers(count), if is_greatest { "maximum" } else { "minimum" });
    constraint(format!("array_int_{name}({},{})", items[0], list(&items[1..])), &items, move |it| {
        Some(&it[0]) == if is_greatest { it[1..].iter().max() } else { it[1..].iter().min() }
    })
}

fn element(case: &mut Case) -> Constraint {
    let (count, first, values) = (case.random.usize(..5), case.random.i64(-1..=1), case.values());
    let mut items = vec![case.between(1, -1, 4)[0], case.among(&values)];
    let are_numbers = case.random.bool();
    items.extend((0..count).map(|_| {
        if are_numbers { Item::Number(values[case.random.usize(..5)]) } else { case.among(&values) }
    }));
    let (index, result, array) = (items[0], items[1], list(&items[2..]));
    let call = match first {
        1 => format!("array_var_int_element({index},{array},{result})"),
        _ => format!("lopper_element_int({index},{first},{array},{result})"),
    };
    constraint(call, &items, move |it| {
        it[0] >= first && it[2..].get((it[0] - first) as usize) == Some(&it[1])
    })
}

fn all_different(case: &mut Case) -> Constraint {
    let count = case.random.usize(..6);
    let items = case.numbers(count);
    constraint(format!("fzn_all_different_int({})", list(&items)), &items, |it| {
        BTreeSet::from_iter(it).len() == it.len()
    })
}

fn table(case: &mut Case) -> Constraint {
    let (count, values) = (case.random.usize(1..5), case.values());
    let items = Vec::from_iter((0..count).map(|_| case.among(&values)));
    let rows = case.random.usize(..=5usize.pow(count as u32).min(200));
    let cells = Vec::from_iter((0..count * rows).map(|_| values[case.random.usize(..5)]));
    constraint(format!("lopper_table_int({},{})", list(&items), list(&cells)), &items, move |it| {
        cells.chunks(count).any(|row| row == it)
    })
}

fn regular(case: &mut Case) -> Constraint {
    let (count, states) = (case.random.usize(..7), [2, 4, 70][case.random.usize(..3)]);
    let (items, next) = (case.between(count, 0, 3), case.constants(3 * states as usize, 0, states));
    let ends = case.some(1..=states);
    let call =
        format!("lopper_regular({},{states},3,{},1,{})", list(&items), list(&next), set(&ends));
    let step = move |state: i64, &symbol: &i64| {
        (state > 0 && symbol > 0).then(|| next[(3 * state + symbol - 4) as usize])
    };
    constraint(call, &items, move |it| {
        it.iter().try_fold(1, &step).is_some_and(|it| ends.contains(&it))
    })
}

fn circuit(case: &mut Case) -> Constraint {
    let (count, first, is_whole) =
        (case.random.usize(2..6), case.random.i64(-1..=1), case.random.bool());
    let items = case.between(count, first, first + count as i64 - 1);
    let call =
        format!("lopper_{}circuit({},{first})", if is_whole { "" } else { "sub" }, list(&items));
    constraint(call, &items, move |it| {
        let next = |at: usize| (it[at] - first) as usize;
        let moved = BTreeSet::from_iter((0..count).filter(|&at| next(at) != at));
        let walk = std::iter::successors(moved.first().copied(), |&at| Some(next(at)));
        BTreeSet::from_iter(walk.skip(1).take(count)) == moved
            && (!is_whole || moved.len() == count)
    })
}

fn inverse(case: &mut Case) -> Constraint {
    let (count, first) = (case.random.usize(1..4), case.random.i64(-1..=1));
    let items = [
        case.between(count, 1, count as i64),
        case.between(count, first, first + count as i64 - 1),
    ]
    .concat();
    let call =
        format!("lopper_inverse({},{first},{},1)", list(&items[..count]), list(&items[count..]));
    constraint(call, &items, move |it| {
        (0..count).all(|at| it[count + it[at] as usize - 1] == first + at as i64)
    })
}

fn tasks(case: &mut Case) -> Constraint {
    let (count, is_unary) = (case.random.usize(..5), case.random.bool());
    let sizes = |case: &mut Case, count: usize, least: i64| match case.random.u8(..3) {
        0 => case.between(count, 0, 2),
        _ => case.constants(count, least, 3).into_iter().map(Item::Number).collect(),
    };
    let (durations, ones) = (sizes(case, count, 0), vec![Item::Number(1); count + 1]);
    let demands = if is_unary { ones } else { [sizes(case, count, 0), sizes(case, 1, 2)].concat() };
    let starts = case.between(count, -1, 4);
    let (times, needs) =
        (format!("{},{}", list(&starts), list(&durations)), list(&demands[..count]));
    let call = if is_unary {
        format!("fzn_disjunctive({times})")
    } else {
        format!("fzn_cumulative({times},{needs},{})", demands[count])
    };
    constraint(call, &[starts, durations, demands].concat(), move |it| {
        let running = |time: i64| {
            (0..count).filter(move |&task| (it[task]..it[task] + it[count + task]).contains(&time))
        };
        (-1..8).all(|time| {
            running(time).map(|task| it[2 * count + task]).sum::<i64>() <= it[3 * count]
        })
    })
}

fn counting(case: &mut Case) -> Constraint {
    let (count, kind) = (case.random.usize(..6), case.random.usize(..4));
    let occurrences =
        move |it: &[i64], value: i64| it[..count].iter().filter(|&&it| it == value).count() as i64;
    if kind == 0 {
        let items = [case.numbers(count + 1), case.between(1, -1, 3)].concat();
        let call = format!(
            "fzn_count_eq({},{},{})",
            list(&items[..count]),
            items[count],
            items[count + 1]
        );
        return constraint(call, &items, move |it| occurrences(it, it[count]) == it[count + 1]);
    } else if kind == 1 {
        let items = [case.numbers(count), case.between(1, -1, 4)].concat();
        let call = format!("fzn_nvalue({},{})", items[count], list(&items[..count]));
        return constraint(call, &items, move |it| {
            BTreeSet::from_iter(&it[..count]).len() as i64 == it[count]
        });
    }
    let (mut items, cover, is_closed) =
        (case.between(count, 0, 3), case.some([0, 1, 2, 1]), case.random.bool());
    let (name, totals, gap) = if kind == 2 {
        items.extend(case.between(cover.len(), 0, 3));
        ("", list(&items[count..]), 0)
    } else {
        let least = case.constants(cover.len(), 0, 1);
        items.extend(least.iter().copied().map(Item::Number));
        (
            "_low_up",
            format!("{},{}", list(&least), list(&Vec::from_iter(least.iter().map(|it| it + 1)))),
            1,
        )
    };
    let end = if is_closed { "_closed" } else { "" };
    let call = format!(
        "fzn_global_cardinality{name}{end}({},{},{totals})",
        list(&items[..count]),
        list(&cover)
    );
    constraint(call, &items, move |it| {
        let fits = |(&value, &least): (&i64, &i64)| {
            (least..=least + gap).contains(&occurrences(it, value))
        };
        cover.iter().zip(&it[count..]).all(fits)
            && (!is_closed || it[..count].iter().all(|it| cover.contains(it)))
    })
}

fn lexicographic(case: &mut Case) -> Constraint {
    let (cut, rest, is_strict) =
        (case.random.usize(..4), case.random.usize(..4), case.random.bool());
    let (items, name) = (case.between(cut + rest, 0, 2), if is_strict { "less" } else { "lesseq" });
    let call = format!("fzn_lex_{name}_int({},{})", list(&items[..cut]), list(&items[cut..]));
    constraint(call, &items, move |it| {
        it[..cut] < it[cut..] || !is_strict && it[..cut] == it[cut..]
    })
}

type Kind = fn(&mut Case) -> Constraint;

const KINDS: [Kind; 15] = [
    comparison,
    grid,
    membership,
    logic,
    arithmetic,
    extreme,
    element,
    all_different,
    table,
    regular,
    circuit,
    inverse,
    tasks,
    counting,
    lexicographic,
];

const PICKS: [&str; 9] = [
    "input_order",
    "first_fail",
    "anti_first_fail",
    "smallest",
    "largest",
    "occurrence",
    "most_constrained",
    "max_regret",
    "dom_w_deg",
];
const SPLITS: [&str; 11] = [
    "indomain",
    "indomain_min",
    "indomain_max",
    "indomain_median",
    "indomain_middle",
    "indomain_random",
    "outdomain_min",
    "outdomain_median",
    "indomain_split",
    "indomain_reverse_split",
    "indomain_interval",
];

impl Case {
    /// With `is_wide`, the propagators are made for far wider domains, which the last constraints narrow.
    fn text(&mut self, constraints: &[Constraint], is_wide: bool, goal: &str) -> String {
        let (mut declared, mut narrowed) = (String::new(), String::new());
        for (place, domain) in self.domains.iter().enumerate() {
            let is_boolean = domain.iter().all(|it| (0..=1).contains(it));
            let mut written = set(domain);
            if is_wide && !is_boolean {
                narrowed += &format!("constraint set_in(v{place},{written});\n");
                let reach = [30, 200, 1_000_000][self.random.usize(..3)];
                written = format!("{}..{}", domain[0] - reach, domain[domain.len() - 1] + reach);
            }
            declared += &format!("var {written}: v{place} :: output_var;\n");
        }
        let mut order = Vec::from_iter((0..self.domains.len()).map(Item::Variable));
        self.random.shuffle(&mut order);
        let (pick, split) =
            (PICKS[self.random.usize(..PICKS.len())], SPLITS[self.random.usize(..SPLITS.len())]);
        let calls = joined(constraints.iter().map(|it| format!("constraint {};\n", it.0)), "");
        format!(
            "{declared}{calls}{narrowed}solve :: int_search({},{pick},{split},complete) {goal};",
            list(&order)
        )
    }

    /// In ascending order.
    fn solutions(&self, constraints: &[Constraint]) -> Vec<Vec<i64>> {
        let longer = |tuples: Vec<Vec<i64>>, domain: &Vec<i64>| {
            tuples
                .iter()
                .flat_map(|tuple| domain.iter().map(|&it| [&tuple[..], &[it]].concat()))
                .collect()
        };
        let holds = |tuple: &Vec<i64>| {
            let value = |item: &Item| match *item {
                Item::Variable(place) => tuple[place],
                Item::Number(number) => number,
            };
            constraints.iter().all(|it| it.2(&Vec::from_iter(it.1.iter().map(value))))
        };
        self.domains.iter().fold(vec![Vec::new()], longer).into_iter().filter(holds).collect()
    }
}

fn cases(count: u64, repeats: bool) -> impl Iterator<Item = Case> {
    (0..count).map(move |seed| Case { random: Rng::with_seed(seed), domains: Vec::new(), repeats })
}

/// The solutions that are printed, in order, and what follows them.
fn solved(text: &str) -> (Vec<Vec<i64>>, String) {
    let output = printed(text, Options { all: true, statistics: true, ..Options::default() });
    let mut parts = Vec::from_iter(output.split("----------\n"));
    let end = parts.pop().unwrap().into();
    let value = |line: &str| line.split([' ', ';']).nth(2).unwrap().parse().unwrap();
    (parts.iter().map(|it| it.lines().map(value).collect()).collect(), end)
}

/// It returns whether there is a solution.
fn agrees(case: &mut Case, constraints: &[Constraint]) -> bool {
    let is_wide = case.random.u8(..3) == 0;
    let (text, expected) =
        (case.text(constraints, is_wide, "satisfy"), case.solutions(constraints));
    let (mut found, end) = solved(&text);
    found.sort();
    assert!(found == expected, "{text}\n{found:?}\n{expected:?}");
    assert!(
        end.starts_with(if expected.is_empty() { "=====UNSAT" } else { "==========" }),
        "{text}"
    );
    !expected.is_empty()
}

#[test]
fn each_propagator_leaves_exactly_the_solutions() {
    for (place, kind) in KINDS.into_iter().enumerate() {
        let solvable = cases(400, true).map(|mut case| {
            let only = [kind(&mut case)];
            u64::from(agrees(&mut case, &only))
        });
        assert!((60..399).contains(&solvable.sum::<u64>()), "kind {place}");
    }
}

fn several(case: &mut Case) -> [Constraint; 3] {
    [(); 3].map(|()| KINDS[case.random.usize(..KINDS.len())](case))
}

#[test]
fn propagators_that_share_variables_leave_exactly_the_solutions() {
    let solvable = cases(1500, true).map(|mut case| {
        let constraints = several(&mut case);
        usize::from(agrees(&mut case, &constraints))
    });
    assert!(solvable.sum::<usize>() > 100);
}

#[test]
fn the_last_solution_of_an_optimisation_is_the_best() {
    for mut case in cases(1500, true) {
        let (constraints, sign) = (several(&mut case), if case.random.bool() { 1 } else { -1 });
        if case.domains.is_empty() {
            continue;
        }
        let text =
            case.text(&constraints, false, if sign > 0 { "maximize v0" } else { "minimize v0" });
        let (expected, (found, _)) = (case.solutions(&constraints), solved(&text));
        assert!(found.is_sorted_by(|a, b| sign * a[0] < sign * b[0]), "{text}");
        assert!(found.iter().all(|it| expected.contains(it)), "{text}");
        assert_eq!(
            found.last().map(|it| sign * it[0]),
            expected.iter().map(|it| sign * it[0]).max(),
            "{text}"
        );
    }
}

/// A search of one such constraint meets no dead end, as each value that is left is part of a solution.
#[test]
fn the_complete_propagators_leave_no_value_without_support() {
    for kind in [all_different, grid, table, regular, lexicographic, membership] {
        for mut case in cases(200, false) {
            let only = [kind(&mut case)];
            let text = case.text(&only, false, "satisfy");
            let (found, end) = solved(&text);
            let is_narrow = case.domains.iter().flatten().all(|it| it.abs() < 64);
            assert!(
                found.is_empty() || !is_narrow || end.contains("failures=0\n"),
                "{text}\n{end}"
            );
        }
    }
}
