use super::deepening::Deepening;
use super::distance::Distance;
use super::model::{Heuristic, Sliding};
use super::puzzle::{Direction, Puzzle, blank_first_goal, usual_goal, written};
use super::{SPEC, by_hand, read};
use crate::common::grid::Grid;
use fastrand::Rng;
use lopper::{Problem, Status, Stop, laws};
use lopper_model::input::{Input, TEXT};
use lopper_model::{Answer, Request, Solver, Summary, Want};
use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::Arc;

const TEXTBOOK: [u8; 16] = [1, 2, 3, 4, 5, 6, 0, 8, 9, 10, 7, 11, 13, 14, 15, 12];

/// The first of Korf's hundred, whose goal has the blank first. It takes 57 moves.
const KORF_1: [u8; 16] = [14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3];

/// The board after a move, by its own arithmetic and not the model's.
fn moved(board: &[u8], columns: usize, letter: char) -> Option<Vec<u8>> {
    let blank = board.iter().position(|&tile| tile == 0)?;
    let to = match letter {
        'U' => blank.checked_sub(columns)?,
        'D' => Some(blank + columns).filter(|&to| to < board.len())?,
        'L' => (blank % columns > 0).then(|| blank - 1)?,
        _ => Some(blank + 1).filter(|to| to % columns > 0)?,
    };
    let mut board = board.to_vec();
    board.swap(blank, to);
    Some(board)
}

fn solves(puzzle: &Puzzle, mut letters: impl Iterator<Item = char>) -> bool {
    let end =
        letters.try_fold(puzzle.start.clone(), |board, it| moved(&board, puzzle.grid.columns, it));
    end.as_ref() == Some(&puzzle.goal)
}

/// For each board that can reach the goal: its fewest moves, and the number of ways with that many.
fn breadth_first(goal: &[u8], columns: usize) -> HashMap<Vec<u8>, (u32, u128)> {
    let (mut known, mut queue) =
        (HashMap::from([(goal.to_vec(), (0, 1))]), VecDeque::from([goal.to_vec()]));
    while let Some(board) = queue.pop_front() {
        let (moves, ways) = known[&board];
        for next in "UDLR".chars().filter_map(|letter| moved(&board, columns, letter)) {
            let own = known.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                (moves + 1, 0)
            });
            own.1 += if own.0 == moves + 1 { ways } else { 0 };
        }
    }
    known
}

fn shuffled(squares: usize, random: &mut Rng) -> Vec<u8> {
    let mut board = usual_goal(squares);
    random.shuffle(&mut board);
    board
}

fn puzzle(columns: usize, start: &[u8], goal: &[u8]) -> Arc<Puzzle> {
    let grid = Grid { rows: start.len() / columns, columns };
    Arc::new(Puzzle { grid, start: start.into(), goal: goal.into(), most_moves: None })
}

fn strongest(puzzle: &Arc<Puzzle>) -> Deepening {
    Deepening(Sliding::new(puzzle.clone(), Heuristic::ALL))
}

fn solve(solver: &dyn Solver, request: Request) -> (Summary, Vec<String>) {
    let mut found = Vec::new();
    let mut keep = |answer: &dyn Answer| {
        found.push(answer.json().as_str().unwrap().to_string());
        ControlFlow::Continue(())
    };
    (solver.solve(&request, &mut keep).unwrap(), found)
}

#[test]
fn the_solver_agrees_with_breadth_first_search() {
    let mut random = Rng::with_seed(1);
    for (rows, columns) in [(1, 1), (1, 3), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)]
    {
        let goal = if rows == columns {
            usual_goal(rows * columns)
        } else {
            shuffled(rows * columns, &mut random)
        };
        let known = breadth_first(&goal, columns);
        for _ in 0..24 {
            let puzzle = puzzle(columns, &shuffled(goal.len(), &mut random), &goal);
            let (summary, mut found) = solve(&strongest(&puzzle), Request::new(Want::All));
            let Some(&(moves, ways)) = known.get(&puzzle.start) else {
                assert_eq!(
                    (summary.status, summary.stats.tried),
                    (Status::Impossible, 0),
                    "{puzzle:?}"
                );
                assert_eq!(by_hand::solve(&puzzle), None, "{puzzle:?}");
                continue;
            };
            found.sort();
            found.dedup();
            assert_eq!(
                (summary.cost, found.len() as u128),
                (Some(moves.into()), ways),
                "{puzzle:?}"
            );
            assert!(
                found.iter().all(|it| it.len() == moves as usize && solves(&puzzle, it.chars()))
            );
            let on_threads = Request { threads: 3, ..Request::new(Want::Count) };
            assert_eq!(solve(&strongest(&puzzle), on_threads).0.count, ways, "{puzzle:?}");
        }
    }
}

#[test]
fn every_model_keeps_the_laws_and_finds_the_shortest_solutions() {
    let goal = usual_goal(6);
    let mut known = Vec::from_iter(breadth_first(&goal, 3));
    known.sort_by_key(|(board, (moves, _))| (*moves, board.clone()));
    // The solved board, one of a few moves, and one with two shortest solutions.
    let tied = known.iter().position(|(_, (_, ways))| *ways > 1).unwrap();
    for (start, (moves, ways)) in [0, 9, tied].map(|at| &known[at]) {
        for names in ["none", "manhattan", "conflicts", "deepening", "all"] {
            let model = Sliding::new(puzzle(3, start, &goal), Heuristic::ALL.named(names).unwrap());
            laws::check(&model);
            laws::check_bounds(&model);
            laws::check_keys(&model);
            let (summary, _) = solve(&model, Request::new(Want::Count));
            assert_eq!(
                (summary.cost, summary.count),
                (Some((*moves).into()), *ways),
                "{start:?} {names}"
            );
        }
    }
}

#[test]
fn linear_conflicts_never_overestimate_and_often_add_to_the_manhattan_distance() {
    for columns in [2, 4] {
        let goal = usual_goal(8);
        let [plain, full] =
            [false, true].map(|it| Distance::new(&puzzle(columns, &goal, &goal), true, it));
        let known = breadth_first(&goal, columns);
        assert!(known.iter().all(|(board, &(moves, _))| u32::from(full.of(board)) <= moves));
        assert!(
            2 * known.keys().filter(|board| full.of(board) > plain.of(board)).count() > known.len()
        );
    }
}

#[test]
fn the_estimate_that_is_kept_move_by_move_is_that_of_the_board() {
    let mut random = Rng::with_seed(2);
    for (rows, columns) in [(4, 4), (3, 6), (10, 10), (1, 100)] {
        let [start, goal] = [(); 2].map(|()| shuffled(rows * columns, &mut random));
        let puzzle = puzzle(columns, &start, &goal);
        let (model, afresh) =
            (Sliding::new(puzzle.clone(), Heuristic::ALL), Distance::new(&puzzle, true, true));
        let mut state = model.start();
        for _ in 0..1000 {
            if let Some(step) = model.slide(&state, Direction::ALL[random.usize(..4)]) {
                model.choose(&mut state, step);
                assert_eq!(state.estimate, afresh.of(&state.board));
            }
        }
    }
}

#[test]
fn any_solvable_board_is_solved_by_hand() {
    let mut random = Rng::with_seed(3);
    let mut solved = 0;
    for (rows, columns) in [(2, 2), (2, 7), (7, 2), (3, 3), (4, 4), (3, 5), (6, 4)].repeat(6) {
        let [start, goal] = [(); 2].map(|()| shuffled(rows * columns, &mut random));
        let puzzle = puzzle(columns, &start, &goal);
        let moves = by_hand::solve(&puzzle);
        assert_eq!(moves.is_some(), puzzle.is_solvable(), "{puzzle:?}");
        solved += usize::from(moves.is_some());
        assert!(
            moves.is_none_or(|moves| solves(&puzzle, moves.iter().map(|it| it.letter()))),
            "{puzzle:?}"
        );
    }
    assert!(solved > 10);
}

#[test]
fn a_search_that_is_stopped_has_a_lower_bound_and_a_longer_solution() {
    let puzzle = puzzle(4, &KORF_1, &blank_first_goal(16));
    let bound_after = |node_limit| {
        let request = Request { node_limit, ..Request::new(Want::First) };
        let (summary, found) = solve(&strongest(&puzzle), request);
        assert_eq!(
            (summary.status, summary.stats.tried),
            (Status::Stopped(Stop::Nodes), node_limit)
        );
        assert_eq!(summary.value, Some((Some(found[0].len().to_string()), false)));
        assert!(solves(&puzzle, found[0].chars()));
        summary.bound.unwrap().parse::<u32>().unwrap()
    };
    let [at_once, later] = [0, 50_000].map(bound_after);
    assert!(41 <= at_once && at_once < later && later <= 57, "{at_once}, {later}");
}

#[test]
fn a_limit_on_the_moves_is_part_of_the_problem() {
    for (most, status) in [(2, Status::Impossible), (3, Status::Solved)] {
        let textbook = puzzle(4, &TEXTBOOK, &usual_goal(16));
        let puzzle = Arc::new(Puzzle { most_moves: Some(most), ..(*textbook).clone() });
        let plain = Sliding::new(puzzle.clone(), Default::default());
        for solver in [&strongest(&puzzle) as &dyn Solver, &plain] {
            assert_eq!(solve(solver, Request::new(Want::First)).0.status, status);
        }
    }
}

fn input(text: &str) -> Input {
    Input::of("tiles").with(TEXT, text)
}

fn puzzle_of(input: &Input) -> Puzzle {
    read::read(input).unwrap_or_else(|fault| panic!("{input:?}: {fault}")).value
}

#[test]
fn a_board_is_the_same_however_it_is_written() {
    for text in [
        "1 2 3\n4 _ 6\n7 5 8\n",
        "\u{feff}8 puzzle, no. 2\r\n\r\n1\t2\t3\r\n4\t0\t6\r\n7\t5\t8 # the last row\r\n",
        "1 2 3 4 x 6 7 5 8",
        "1,2,3,4,,6,7,5,8",
        "1\n2\n3\n4\n0\n6\n7\n5\n8",
        "123\n4_6\n758",
        "123406758",
        "1 2 3 / 4 . 6 / 7 5 8",
        "3\n1 2 3\n4 -1 6\n7 5 8",
        "3 3\n1 2 3 4 0 6 7 5 8",
        "Start:\n01 02 03\n04 -- 06\n07 05 08",
        ";;;\n;1;2;3\n;4;;6\n;7;5;8",
        "+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n| 4 |   | 6 |\n+---+---+---+\n| 7 | 5 | 8 |\n+---+---+---+",
        "┌──┬──┬──┐\n│ 1│ 2│ 3│\n│ 4│  │ 6│\n│ 7│ 5│ 8│\n└──┴──┴──┘",
        "start = [[1, 2, 3],\n         [4, None, 6],\n         [7, 5, 8]]",
        "[[1 2 3]\n [4 0 6]\n [7 5 8]]",
        "[1, 2, 3]\n[4, ' ', 6]\n[7, 5, 8]",
        "(1, 2, 3, 4, 0, 6, 7, 5, 8)",
        "int initial[3][3] = {{1, 2, 3}, {4, 0, 6}, {7, 5, 8}};",
        "1 2 3\n4 # 6\n7 5 8",
        ",0,1,2\n0,1,2,3\n1,4,0,6\n2,7,5,8",
        "0,1,2\n1,2,3\n4,0,6\n7,5,8",
        "Reach the goal from here\n1 2 3\n4 * 6\n7 5 8",
    ] {
        let expected = puzzle(3, &[1, 2, 3, 4, 0, 6, 7, 5, 8], &usual_goal(9));
        assert_eq!(puzzle_of(&input(text)), *expected, "{text}");
    }
    for input in
        [input("1,2,3\n4,5,"), input("1 2 3; 4 5 0"), input("1 2 3 4 5 _").with("size", "2x3")]
    {
        assert_eq!(puzzle_of(&input), *puzzle(3, &usual_goal(6), &usual_goal(6)), "{input:?}");
    }
}

#[test]
fn a_goal_may_be_given_beside_the_board_or_under_it() {
    let expected = puzzle(3, &[2, 8, 3, 1, 6, 4, 7, 0, 5], &[1, 2, 3, 8, 0, 4, 7, 6, 5]);
    for input in [
        input("2 8 3\n1 6 4\n7 _ 5").with("goal", "1 2 3 8 _ 4 7 6 5"),
        input("Initial state\n2 8 3\n1 6 4\n7 _ 5\n\nGoal state\n1 2 3\n8 _ 4\n7 6 5"),
        input("goal = [1, 2, 3, 8, 0, 4, 7, 6, 5]\nstart = [[2, 8, 3], [1, 6, 4], [7, 0, 5]]"),
    ] {
        assert_eq!(puzzle_of(&input), *expected, "{input:?}");
    }
}

#[test]
fn a_board_that_is_wrong_is_refused_with_its_line() {
    for (text, cause) in [
        ("", "there is no board"),
        ("1 2 3\n4 5 6\n7 8 9", "line 3: the board has no blank"),
        ("1 2 3\n4 5 6\n7 8", "line 3: this row has 2 squares, but another has 3; write _"),
        ("1 2 3 4\n5 _ 6\n7 8 9", "line 1: this row has 4 squares, but another has 3"),
        ("1 2 3\n4 _ 6\n7 _ 8", "line 3: this is a second blank; the first is on line 2"),
        ("1 2 3\n4 _ 6\n7 2 8", "line 3: tile 2 is here again; it is first on line 1"),
        ("1 2 3\n4 _ 6\n7 9 8", "line 3: there is no tile 9"),
        ("1 2 3\n4 _ 5\n7 G 8", "line 3: \"G\" is neither"),
        ("1 2\n_ 3\n\n1 2\n3 _", "line 4: a second board begins here"),
        ("4\n1 2 3\n4 _ 6\n7 5 8", "line 1: this is not the size"),
        ("1 2\n3 _\ngoal\n1 2 3\n4 5 _", "line 4: expected a board of 2x2"),
        (
            &written(&usual_goal(121), Grid { rows: 11, columns: 11 }, "\n"),
            "121 squares is too many",
        ),
    ] {
        let fault = read::read(&input(text)).map(|it| it.value).expect_err(text).to_string();
        assert!(fault.starts_with(cause), "{text:?}: {fault}");
    }
}

#[test]
fn any_board_is_read_back_from_a_sheet_and_from_a_link() {
    let mut random = Rng::with_seed(4);
    for _ in 0..500 {
        let (rows, columns) = (random.usize(1..=9), random.usize(1..=9));
        let [start, goal] = [(); 2].map(|()| shuffled(rows * columns, &mut random));
        let expected = puzzle(columns, &start, &goal);
        let is_oblong = rows > 1 && columns > 1;
        let (separator, blank) =
            random.choice([(" ", "0"), (", ", "*"), (";", "x"), (",", ""), ("\t", "")]).unwrap();
        let blank = if blank.is_empty() && !is_oblong { "-" } else { blank };
        let text =
            written(&start, expected.grid, "\r\n").replace(' ', separator).replace('_', blank);
        let sheet = input(&text).with("goal", written(&goal, expected.grid, " "));
        let sheet = sheet.maybe("size", (!is_oblong).then(|| format!("{rows}x{columns}")));
        assert_eq!(puzzle_of(&sheet), *expected, "{sheet:?}");
        assert_eq!(puzzle_of(&(SPEC.load)(&sheet).unwrap().value.essentials(&sheet)), *expected);
    }
}
