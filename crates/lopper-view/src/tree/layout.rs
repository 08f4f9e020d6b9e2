//! A tidy tree in linear time: Walker's algorithm (1990), as Buchheim, Jünger and Leipert (2002)
//! improved it. Nodes may differ in width, and nothing recurses, so a tree may be of any depth.

#[derive(Clone, Copy, Default)]
struct Place {
    /// Relative to its siblings.
    x: f64,
    /// Added to everything below it.
    modifier: f64,
    /// Moves that are spread over the siblings between two subtrees, and made all at once.
    shift: f64,
    change: f64,
    /// Where a leaf's contour goes on.
    thread: Option<usize>,
    ancestor: usize,
    parent: usize,
    /// Its place among its siblings.
    rank: usize,
}

struct Layout<'a> {
    children: &'a [&'a [usize]],
    widths: &'a [f64],
    places: Vec<Place>,
}

/// A walk down one side of a subtree, and the modifiers met on the way.
#[derive(Clone, Copy)]
struct Contour {
    node: usize,
    offset: f64,
}

/// The centre of each node, such that none overlaps another of its depth and the leftmost edge is
/// at 0. Node 0 is the root, and every parent comes before its children.
pub(crate) fn centres(children: &[&[usize]], widths: &[f64]) -> Vec<f64> {
    let places =
        (0..children.len()).map(|ancestor| Place { ancestor, ..Place::default() }).collect();
    let mut layout = Layout { children, widths, places };
    (0..children.len()).rev().for_each(|node| layout.arrange_children(node));

    let mut offsets = vec![0.0; children.len()];
    let mut centres = Vec::with_capacity(children.len());
    for (node, place) in layout.places.iter().enumerate() {
        centres.push(place.x + offsets[node]);
        children[node].iter().for_each(|&child| offsets[child] = offsets[node] + place.modifier);
    }
    let left = centres
        .iter()
        .zip(widths)
        .map(|(centre, width)| centre - width / 2.0)
        .fold(f64::INFINITY, f64::min);
    centres.iter().map(|centre| centre - left).collect()
}

impl Layout<'_> {
    fn distance(&self, left: usize, right: usize) -> f64 {
        (self.widths[left] + self.widths[right]) / 2.0
    }

    /// Sets the finished subtrees of a node side by side, and centres it above them.
    fn arrange_children(&mut self, node: usize) {
        let children = self.children[node];
        let (Some(&first), Some(&last)) = (children.first(), children.last()) else { return };
        for (rank, &child) in children.iter().enumerate() {
            (self.places[child].parent, self.places[child].rank) = (node, rank);
        }
        let mut fallback = first;
        for pair in children.windows(2) {
            let x = self.places[pair[0]].x + self.distance(pair[0], pair[1]);
            let place = &mut self.places[pair[1]];
            (place.modifier, place.x) = (x - place.x, x);
            fallback = self.separate(first, pair[0], pair[1], fallback);
        }
        let (mut shift, mut change) = (0.0, 0.0);
        for &child in children.iter().rev() {
            let place = &mut self.places[child];
            place.x += shift;
            place.modifier += shift;
            change += place.change;
            shift += place.shift + change;
        }
        self.places[node].x = (self.places[first].x + self.places[last].x) / 2.0;
    }

    fn contour(&self, node: usize) -> Contour {
        Contour { node, offset: self.places[node].modifier }
    }

    fn next_left(&self, contour: Contour) -> Option<usize> {
        self.children[contour.node].first().copied().or(self.places[contour.node].thread)
    }

    fn next_right(&self, contour: Contour) -> Option<usize> {
        self.children[contour.node].last().copied().or(self.places[contour.node].thread)
    }

    /// Moves `node` right until it clears its left siblings at every depth. `fallback` is the
    /// sibling to charge a move to when the contour does not say; the next one is returned.
    fn separate(
        &mut self,
        first: usize,
        previous: usize,
        node: usize,
        mut fallback: usize,
    ) -> usize {
        let [mut far_left, mut left, mut right, mut far_right] =
            [first, previous, node, node].map(|node| self.contour(node));
        while let (Some(inner_left), Some(inner_right)) =
            (self.next_right(left), self.next_left(right))
        {
            let outer_left =
                self.next_left(far_left).expect("both contours of a forest are equally deep");
            let outer_right =
                self.next_right(far_right).expect("both contours of a tree are equally deep");
            self.places[outer_right].ancestor = node;
            let needed =
                self.places[inner_left].x + left.offset + self.distance(inner_left, inner_right);
            let shift = needed - (self.places[inner_right].x + right.offset);
            if shift > 0.0 {
                let ancestor = self.places[inner_left].ancestor;
                let is_sibling = self.places[ancestor].parent == self.places[node].parent;
                self.move_subtree(if is_sibling { ancestor } else { fallback }, node, shift);
                right.offset += shift;
                far_right.offset += shift;
            }
            let steps = [
                (&mut far_left, outer_left),
                (&mut left, inner_left),
                (&mut right, inner_right),
                (&mut far_right, outer_right),
            ];
            for (contour, next) in steps {
                *contour =
                    Contour { node: next, offset: contour.offset + self.places[next].modifier };
            }
        }
        if let (Some(next), None) = (self.next_right(left), self.next_right(far_right)) {
            self.places[far_right.node].thread = Some(next);
            self.places[far_right.node].modifier += left.offset - far_right.offset;
        }
        if let (Some(next), None) = (self.next_left(right), self.next_left(far_left)) {
            self.places[far_left.node].thread = Some(next);
            self.places[far_left.node].modifier += right.offset - far_left.offset;
            fallback = node;
        }
        fallback
    }

    fn move_subtree(&mut self, left: usize, right: usize, shift: f64) {
        let share = shift / (self.places[right].rank - self.places[left].rank) as f64;
        self.places[left].change += share;
        let place = &mut self.places[right];
        place.change -= share;
        place.shift += shift;
        place.x += shift;
        place.modifier += shift;
    }
}

#[cfg(test)]
mod tests {
    use super::centres;

    #[test]
    fn random_trees_keep_their_order_never_overlap_and_centre_each_parent() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let (size, reach) = (random.usize(1..150), random.usize(1..30));
            let mut children = vec![Vec::new(); size];
            (1..size).for_each(|node| {
                children[random.usize(node.saturating_sub(reach)..node)].push(node)
            });
            let widths: Vec<f64> = (0..size).map(|_| f64::from(random.u8(10..90))).collect();
            let x = centres(&children.iter().map(Vec::as_slice).collect::<Vec<_>>(), &widths);

            let mut level = vec![0];
            while !level.is_empty() {
                for pair in level.windows(2) {
                    assert!(
                        x[pair[1]] - x[pair[0]] > (widths[pair[0]] + widths[pair[1]]) / 2.0 - 1e-6
                    );
                }
                for &node in level.iter().filter(|&&node| !children[node].is_empty()) {
                    let (first, last) = (children[node][0], *children[node].last().unwrap());
                    assert!((2.0 * x[node] - x[first] - x[last]).abs() < 1e-6);
                }
                level = level.iter().flat_map(|&node| children[node].clone()).collect();
            }
        }
    }
}
