//! Each problem on seeded random instances: the laws, and an oracle that tries every tuple.

use crate::oracle::{assert_solutions, distinct, for_seeds, tuples};
use crate::*;

use lopper_problems::queens::{Completion, Masks, Puzzle};

fn from_one(tuple: &[usize]) -> Value {
    tuple.iter().map(|value| value + 1).collect()
}

fn items(flags: &[usize]) -> Value {
    (0..flags.len()).filter(|&item| flags[item] == 1).map(|item| item + 1).collect()
}

fn squares(path: &[usize], columns: usize) -> Value {
    path.iter().map(|square| json!([square / columns + 1, square % columns + 1])).collect()
}

/// The solutions of least cost, and that cost.
fn optimal(
    solutions: impl Iterator<Item = (i64, Value)>,
) -> (impl Iterator<Item = Value>, Option<i64>) {
    let all: Vec<_> = solutions.collect();
    let least = all.iter().map(|&(cost, _)| cost).min();
    (
        all.into_iter().filter(move |&(cost, _)| Some(cost) == least).map(|(_, solution)| solution),
        least,
    )
}

fn random_graph(random: &mut Rng, size: usize) -> (String, Vec<(usize, usize)>) {
    let edges: Vec<_> = (0..size)
        .flat_map(|to| (0..to).map(move |from| (from, to)))
        .filter(|_| random.u8(..5) < 3)
        .collect();
    let lines = joined(edges.iter().map(|(from, to)| format!("e {} {}\n", from + 1, to + 1)), "");
    (format!("p edge {size} {}\n{lines}", edges.len()), edges)
}

#[test]
fn queens_on_boards_with_blocks_and_givens() {
    for_seeds(40, |random| {
        let n = random.usize(1..=6);
        let board: Vec<Vec<char>> = (0..n)
            .map(|_| {
                (0..n)
                    .map(|_| [['*', 'Q'], ['.'; 2]][random.usize(..12).min(1)][random.usize(..2)])
                    .collect()
            })
            .collect();
        let text = joined(board.iter().map(String::from_iter), "\n");
        let (puzzle, problem) = (Puzzle::read(&text, None).unwrap().value, case("queens", &text));
        // No style gives these two models for a small board.
        lopper::laws::check(&Masks::new(&puzzle).unwrap());
        lopper::laws::check(&Completion::<2>::new(
            puzzle,
            problem.problem.spec.heuristics,
            0,
            &|| false,
        ));
        let (space, test) =
            (["rows", "permutations"][random.usize(..2)], ["scan", "arrays"][random.usize(..2)]);
        assert_laws(&problem, &["heuristics=all", &format!("space={space} test={test}")]);
        let legal = |columns: &Vec<usize>| {
            let on_lines =
                |line: &dyn Fn(usize) -> usize| distinct(&Vec::from_iter((0..n).map(line)));
            let fits = |row: usize| {
                (0..n).all(|column| {
                    board[row][column] != if columns[row] == column { '*' } else { 'Q' }
                })
            };
            distinct(columns)
                && on_lines(&|row| row + columns[row])
                && on_lines(&|row| n + row - columns[row])
                && (0..n).all(fits)
        };
        assert_solutions(
            &problem,
            tuples(n, n).filter(legal).map(|columns| from_one(&columns)),
            None,
        )
    });
}

#[test]
fn subsets_and_permutations() {
    for n in 0..=5 {
        let [subsets, permutations] =
            ["subsets", "permutations"].map(|name| typed(&format!("{name} n={n}")));
        assert_laws(&subsets, &[""]);
        assert_laws(&permutations, &[""]);
        assert_solutions(&subsets, tuples(n, 2).map(|flags| items(&flags)), None);
        let orders = tuples(n, n).filter(|order| distinct(order)).map(|order| from_one(&order));
        assert_solutions(&permutations, orders, None);
    }
}

#[test]
fn subset_sum_with_zero_equal_and_negative_weights() {
    for_seeds(60, |random| {
        let weights: Vec<i128> = (0..random.usize(0..=8)).map(|_| random.i128(-4..9)).collect();
        let target = random.i128(-3..15);
        let problem = sum(&joined(&weights, " "), target);
        assert_laws(&problem, &["", "space=variable", "heuristics=all"]);
        let sums = |flags: &Vec<usize>| {
            flags.iter().zip(&weights).map(|(&flag, weight)| flag as i128 * weight).sum::<i128>()
                == target
        };
        assert_solutions(
            &problem,
            tuples(weights.len(), 2).filter(sums).map(|flags| items(&flags)),
            None,
        )
    });
}

#[test]
fn knapsacks_with_free_and_worthless_items() {
    for_seeds(60, |random| {
        let goods: Vec<[i64; 2]> =
            (0..random.usize(0..=8)).map(|_| [random.i64(0..9), random.i64(0..7)]).collect();
        let capacity = random.i64(0..18);
        // Weights are in tenths.
        let lines = joined(goods.iter().map(|[value, weight]| format!("{value} 0.{weight}\n")), "");
        let problem =
            sack(&format!("{} {}.{}\n{lines}", goods.len(), capacity / 10, capacity % 10));
        assert_laws(&problem, &["", "heuristics=all"]);
        let hurried = problem.problem.instance.model(problem.style("heuristics=all"), &|| true);
        assert_lawful(&*hurried.unwrap());
        let total = |flags: &[usize], part: usize| {
            flags.iter().zip(&goods).map(|(&flag, good)| flag as i64 * good[part]).sum::<i64>()
        };
        let loads = tuples(goods.len(), 2).filter(|flags| total(flags, 1) <= capacity);
        let (best, cost) = optimal(loads.map(|flags| (-total(&flags, 0), items(&flags))));
        assert_solutions(&problem, best, cost.map(|cost| (-cost).to_string()))
    });
}

#[test]
fn colourings_with_given_and_with_fewest_colours() {
    for_seeds(40, |random| {
        let (size, colours) = (random.usize(0..=5), random.usize(0..=4));
        let (graph, edges) = random_graph(random, size);
        let (given, free) =
            (case(&format!("color colors={colours}"), &graph), case("color", &graph));
        assert_laws(&given, &[""]);
        assert_laws(&free, &["", "heuristics=all"]);
        let proper = |colours| {
            tuples(size, colours)
                .filter(|own| edges.iter().all(|&(from, to)| own[from] != own[to]))
                .map(|own| from_one(&own))
        };
        let fewest = (0..).find(|&colours| proper(colours).next().is_some()).unwrap();
        assert_solutions(&free, proper(fewest), Some(fewest.to_string()));
        assert_solutions(&given, proper(colours), None)
    });
}

fn tours(size: usize) -> impl Iterator<Item = Vec<usize>> {
    tuples(size, size).filter(|tour| tour.first() == Some(&0) && distinct(tour))
}

#[test]
fn hamiltonian_cycles() {
    for_seeds(40, |random| {
        let size = random.usize(0..=6);
        let (graph, edges) = random_graph(random, size);
        let problem = case("hamilton", &graph);
        assert_laws(&problem, &[""]);
        let joined = |from: usize, to: usize| edges.contains(&(from.min(to), from.max(to)));
        let cycles = tours(size).filter(|tour| {
            size > 2
                && tour[1] < tour[size - 1]
                && (0..size).all(|stop| joined(tour[stop], tour[(stop + 1) % size]))
        });
        assert_solutions(&problem, cycles.map(|tour| from_one(&tour)), None)
    });
}

#[test]
fn tours_with_free_negative_and_missing_roads() {
    for_seeds(60, |random| {
        let size = random.usize(2..=6);
        let mut costs: Vec<Option<i64>> =
            (0..size * size).map(|_| (random.u8(..6) > 0).then(|| random.i64(-2..6))).collect();
        if random.bool() {
            (0..size * size).for_each(|road| costs[road] = costs[road % size * size + road / size]);
        }
        let row = |row: &[Option<i64>]| {
            joined(row.iter().map(|cost| cost.map_or("inf".into(), |cost| cost.to_string())), " ")
        };
        let problem = cities(&joined(costs.chunks(size).map(row), "\n"));
        assert_laws(&problem, &["", "heuristics=all", "heuristics=one-tree"]);
        let length = |tour: &[usize]| {
            (0..size)
                .map(|stop| costs[tour[stop] * size + tour[(stop + 1) % size]])
                .sum::<Option<i64>>()
        };
        let (best, cost) =
            optimal(tours(size).filter_map(|tour| Some((length(&tour)?, from_one(&tour)))));
        assert_solutions(&problem, best, cost.map(|cost| cost.to_string()))
    });
}

#[test]
fn small_sudokus() {
    let rows: Vec<Vec<usize>> = tuples(4, 4).filter(|row| distinct(row)).collect();
    let house = |grid: &[usize], squares: [usize; 4]| distinct(&squares.map(|square| grid[square]));
    let valid = |grid: &Vec<usize>| {
        (0..4).all(|column| house(grid, [0, 4, 8, 12].map(|row| row + column)))
            && [0, 2, 8, 10]
                .iter()
                .all(|corner| house(grid, [0, 1, 4, 5].map(|square| corner + square)))
    };
    let grids: Vec<Vec<usize>> = tuples(4, 24)
        .map(|picks| picks.iter().flat_map(|&pick| rows[pick].clone()).collect())
        .filter(valid)
        .collect();
    assert_eq!(grids.len(), 288);
    for_seeds(40, |random| {
        let givens: Vec<usize> =
            (0..16).map(|_| if random.u8(..4) == 0 { random.usize(1..=4) } else { 0 }).collect();
        let problem = case("sudoku", &joined(&givens, ""));
        assert_laws(&problem, &["", "heuristics=all"]);
        let fitting = grids.iter().filter(|grid| {
            grid.iter().zip(&givens).all(|(digit, &given)| given == 0 || given == digit + 1)
        });
        assert_solutions(
            &problem,
            fitting.map(|grid| joined(grid.iter().map(|digit| digit + 1), "").into()),
            None,
        )
    });
}

#[test]
fn words_in_grids() {
    for_seeds(60, |random| {
        let (rows, columns, length) =
            (random.usize(1..=3), random.usize(1..=3), random.usize(1..=5));
        let mut letters = |count| Vec::from_iter((0..count).map(|_| random.char('a'..='b')));
        let (grid, word) = (letters(rows * columns), letters(length));
        let text = joined(grid.chunks(columns).map(String::from_iter), "\n");
        let problem =
            case(&format!("word-search word={}", String::from_iter(&word).to_uppercase()), &text);
        assert_laws(&problem, &[""]);
        let adjacent = |pair: &[usize]| {
            (pair[0] / columns).abs_diff(pair[1] / columns)
                + (pair[0] % columns).abs_diff(pair[1] % columns)
                == 1
        };
        let spells = |path: &Vec<usize>| {
            distinct(path)
                && path.windows(2).all(adjacent)
                && path.iter().map(|&square| grid[square]).eq(word.iter().copied())
        };
        assert_solutions(
            &problem,
            tuples(length, grid.len()).filter(spells).map(|path| squares(&path, columns)),
            None,
        )
    });
}

/// Every path through all the squares from `path` on, with no pruning but against a repeat.
fn walks(
    path: &mut Vec<usize>,
    squares: usize,
    step: &dyn Fn(usize, usize) -> bool,
    found: &mut Vec<Vec<usize>>,
) {
    if path.len() == squares {
        found.push(path.clone());
    }
    for next in 0..squares {
        if path.last().is_none_or(|&last| step(last, next)) && !path.contains(&next) {
            path.push(next);
            walks(path, squares, step, found);
            path.pop();
        }
    }
}

#[test]
fn paths_through_grids() {
    for_seeds(30, |random| {
        let size = random.usize(2..=5);
        let pattern: String = (1..size * size)
            .map(|_| {
                if random.u8(..14) == 0 {
                    random.choice(['U', 'D', 'L', 'R']).unwrap()
                } else {
                    '?'
                }
            })
            .collect();
        let problem = typed(&format!("grid-paths size={size} pattern={pattern}"));
        assert_laws(&problem, &["", "heuristics=all"]);
        let mut paths = Vec::new();
        walks(
            &mut vec![0],
            size * size,
            &|from, to| (from / size).abs_diff(to / size) + (from % size).abs_diff(to % size) == 1,
            &mut paths,
        );
        let letter = |pair: &[usize]| {
            [['U', 'D'], ['L', 'R']][usize::from(pair[0].abs_diff(pair[1]) == 1)]
                [usize::from(pair[1] > pair[0])]
        };
        let moves = paths
            .iter()
            .filter(|path| path.last() == Some(&(size * size - size)))
            .map(|path| String::from_iter(path.windows(2).map(letter)));
        let matching = moves.filter(|moves| {
            moves.chars().zip(pattern.chars()).all(|(own, wanted)| wanted == '?' || wanted == own)
        });
        assert_solutions(&problem, matching.map(Value::from), None)
    });
}

#[test]
fn knights_tours() {
    let leap = |columns: usize| {
        move |from: usize, to: usize| {
            (from / columns).abs_diff(to / columns) * (from % columns).abs_diff(to % columns) == 2
        }
    };
    for_seeds(30, |random| {
        let (rows, columns) =
            random.choice([(1, 1), (2, 3), (3, 3), (3, 4), (4, 3), (3, 5), (3, 7)]).unwrap();
        let start = random.bool().then(|| random.usize(..rows * columns));
        let problem = knight(rows, columns, start, false);
        if rows * columns <= 15 {
            assert_laws(&problem, &["", "heuristics=all"]);
        }
        let mut paths = Vec::new();
        walks(&mut Vec::from_iter(start), rows * columns, &leap(columns), &mut paths);
        assert_solutions(&problem, paths.iter().map(|path| squares(path, columns)), None)
    });
    for (columns, start, count) in [(4, 0, 0), (10, 0, 16), (10, 14, 16)] {
        let problem = knight(3, columns, Some(start), true);
        let mut paths = Vec::new();
        walks(&mut vec![start], 3 * columns, &leap(columns), &mut paths);
        paths.retain(|path| {
            leap(columns)(path[path.len() - 1], start) && path[1] < path[path.len() - 1]
        });
        assert_eq!(
            assert_solutions(&problem, paths.iter().map(|path| squares(path, columns)), None),
            count
        );
    }
    assert_laws(&knight(3, 6, None, true), &[""]);
}
