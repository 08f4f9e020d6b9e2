//! Numbers the generated nodes as they would be numbered in the full tree, without building it.

use crate::Recording;
use crate::position::Position;
use lopper::{Order, Ties};
use lopper_model::full_tree::{Levels, Sizer, add};
use lopper_model::{Error, Watch};
use num_bigint::BigUint;

/// The number of each node. An unpruned search has no costs, so least cost is numbered by its rule for
/// ties.
pub(crate) fn as_in_full_tree(
    recording: &Recording,
    model: &dyn Watch,
) -> Result<Vec<BigUint>, Error> {
    let (nodes, order) = (&recording.nodes, recording.header.order);
    let (mut position, mut sizer) = (Position::new(recording, model), Sizer::default());
    let sizes = (0..nodes.len()).map(|node| sizer.levels(position.at(node)));
    let too_hard = "the full tree is too large to number; use --numbering generated";
    let sizes = &sizes.collect::<Option<Vec<_>>>().ok_or_else(|| Error::Input(too_hard.into()))?;
    let (children, mut ids) = (nodes.children(), vec![BigUint::from(1u8); nodes.len()]);
    let size = |node: usize| sizes[node].iter().sum::<BigUint>();
    match order {
        Order::Fifo | Order::LeastCost(Ties::Oldest) => breadth_first(&mut ids, &children, sizes),
        Order::DepthFirst => {
            for parent in 0..nodes.len() {
                let mut next = &ids[parent] + 1u8;
                for &child in &children[parent] {
                    ids[child] = next.clone();
                    next += size(child);
                }
            }
        }
        // Siblings are numbered together, and the last of them is expanded first.
        _ => {
            let mut first_child = vec![BigUint::from(2u8); nodes.len()];
            for parent in 0..nodes.len() {
                let first = std::mem::take(&mut first_child[parent]);
                let mut next = &first + children[parent].len();
                for (place, &child) in children[parent].iter().enumerate().rev() {
                    ids[child] = &first + place;
                    first_child[child] = next.clone();
                    next += size(child) - 1u8;
                }
            }
        }
    }
    Ok(ids)
}

/// Walks the generated tree from the left, and keeps the next number at each depth. A subtree that
/// was not generated uses its numbers up all the same.
fn breadth_first(ids: &mut [BigUint], children: &[Vec<usize>], sizes: &[Levels]) {
    let mut first = BigUint::from(1u8);
    let first_of_level = |level: &BigUint| {
        first += level;
        &first - level
    };
    let mut next: Vec<BigUint> = sizes[0].iter().map(first_of_level).collect();
    // Each node comes off the stack twice: to be numbered, and when its subtree is done.
    let mut stack = vec![(0, 0, false)];
    while let Some((index, depth, done)) = stack.pop() {
        if done {
            let mut generated = vec![BigUint::from(1u8)];
            children[index].iter().for_each(|&child| add(&mut generated, 1, &sizes[child]));
            generated.resize(sizes[index].len(), BigUint::ZERO);
            let rest: Vec<BigUint> =
                sizes[index].iter().zip(generated).map(|(all, part)| all - part).collect();
            add(&mut next, depth, &rest);
        } else {
            ids[index] = next[depth].clone();
            next[depth] += 1u8;
            stack.push((index, depth, true));
            stack.extend(children[index].iter().rev().map(|&child| (child, depth + 1, false)));
        }
    }
}
