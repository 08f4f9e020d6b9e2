//! Solves a board as a person does: finish the top row or the left column, and never touch it
//! again. That is quick on any board, but seldom shortest.

use super::puzzle::{BLANK, Direction, Puzzle, slide, squares_of};
use crate::common::grid::Grid;
use std::collections::VecDeque;

/// A solution, unless there is none.
pub(super) fn solve(puzzle: &Puzzle) -> Option<Vec<Direction>> {
    let grid = puzzle.grid;
    // The method ends with the blank at the bottom right, so the last moves take it home from there.
    let (mut goal, mut homeward) = (puzzle.goal.clone(), Vec::new());
    for direction in [Direction::Down, Direction::Right] {
        while slide(&mut goal, direction, grid).is_some() {
            homeward.push(direction.opposite());
        }
    }
    let (mut board, mut moves) = (puzzle.start.clone(), Vec::new());
    let mut is_finished = vec![false; grid.squares()];
    for squares in stages(grid) {
        let (now, places) = (squares_of(&board), squares.iter().copied());
        let from = Vec::from_iter(places.map(|square| now[usize::from(goal[square])]));
        for direction in shortest(grid, &is_finished, now[usize::from(BLANK)], &from, &squares)? {
            slide(&mut board, direction, grid);
            moves.push(direction);
        }
        squares.iter().for_each(|&square| is_finished[square] = true);
    }
    moves.extend(homeward.iter().rev());
    let mut direct: Vec<Direction> = Vec::new();
    for direction in moves {
        if direct.pop_if(|last| *last == direction.opposite()).is_none() {
            direct.push(direction);
        }
    }
    Some(direct)
}

/// The squares to fill at each stage. The last two of a line must be filled together.
fn stages(Grid { rows, columns }: Grid) -> Vec<Vec<usize>> {
    let (mut top, mut left, mut stages) = (0, 0, Vec::new());
    while (rows - top).max(columns - left) > 2 {
        let corner = top * columns + left;
        let line = if rows - top >= columns - left {
            top += 1;
            Vec::from_iter(corner..top * columns)
        } else {
            left += 1;
            Vec::from_iter((corner..rows * columns).step_by(columns))
        };
        let (singles, pair) = line.split_at(line.len().saturating_sub(2));
        stages.extend(singles.iter().map(|&square| vec![square]).chain([pair.to_vec()]));
    }
    let rest = (top..rows).flat_map(|row| (left..columns).map(move |it| row * columns + it));
    stages.push(rest.filter(|&square| square + 1 < rows * columns).collect());
    stages
}

/// The fewest moves that take up to three tiles from some squares to others. It is a breadth-first
/// search in which all the other tiles look alike.
fn shortest(
    grid: Grid,
    is_finished: &[bool],
    blank: usize,
    from: &[usize],
    to: &[usize],
) -> Option<Vec<Direction>> {
    /// The square of the blank, and then those of the tiles.
    type Position = [u8; 4];
    let moved = |mut position: Position, direction: Direction| {
        let blank = position[0];
        let next = direction.from(blank.into(), grid).filter(|&it| !is_finished[it])? as u8;
        position.iter_mut().filter(|square| **square == next).for_each(|square| *square = blank);
        position[0] = next;
        Some(position)
    };
    let mut start: Position = [blank as u8, u8::MAX, u8::MAX, u8::MAX];
    start[1..].iter_mut().zip(from).for_each(|(own, &square)| *own = square as u8);
    let mut reached_by = rustc_hash::FxHashMap::from_iter([(start, None)]);
    let mut queue = VecDeque::from([start]);
    let mut position = loop {
        let position = queue.pop_front()?;
        if position[1..].iter().zip(to).all(|(&own, &wanted)| usize::from(own) == wanted) {
            break position;
        }
        for direction in Direction::ALL {
            let Some(next) = moved(position, direction) else { continue };
            reached_by.entry(next).or_insert_with(|| {
                queue.push_back(next);
                Some(direction)
            });
        }
    };
    let mut moves = Vec::new();
    while let Some(direction) = reached_by[&position] {
        moves.push(direction);
        position = moved(position, direction.opposite())?;
    }
    moves.reverse();
    Some(moves)
}
