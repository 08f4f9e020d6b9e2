//! Finds the literal texts that a match must have, so that a search can skip ahead to them.

use crate::class::Class;
use crate::syntax::{AtomicKind, Kind, Node, Syntax};

/// More texts than this are no quicker to look for than the pattern.
const MOST: usize = 64;
const LONGEST: usize = 32;

/// Some texts, of which any one will do.
type Texts = Vec<String>;

#[derive(Clone, Debug, Default)]
pub struct Literals {
    /// Every match has this text, `distance` characters after its start.
    pub fixed: String,
    pub distance: usize,
    /// Every match holds one of these, unless there are none.
    pub required: Texts,
    /// Whether every one of those is a match.
    pub are_enough: bool,
}

impl Literals {
    pub fn of(Syntax { root, classes, has_code_units, .. }: &Syntax) -> Self {
        let finder = Finder { classes, has_code_units: *has_code_units };
        let (distance, fixed) = finder.fixed(root);
        let tests = |node: &&Node| match node.kind {
            Kind::Anchor(_) | Kind::Atomic { .. } => true,
            Kind::Repeat { greed, .. } => greed == crate::syntax::Greed::Possessive,
            _ => false,
        };
        let whole = finder.exact(root).filter(|it| is_useful(it) && !root.all().iter().any(tests));
        let are_enough = whole.is_some();
        Self {
            fixed,
            distance,
            required: whole.or_else(|| finder.required(root)).unwrap_or_default(),
            are_enough,
        }
    }
}

/// The parts that are matched one after another.
fn flatten<'a>(node: &'a Node, nodes: &mut Vec<&'a Node>) {
    match &node.kind {
        Kind::Sequence(_) | Kind::Capture(..) => {
            node.children().iter().for_each(|it| flatten(it, nodes))
        }
        _ => nodes.push(node),
    }
}

fn is_useful(texts: &Texts) -> bool {
    !texts.is_empty() && texts.iter().all(|it| !it.is_empty())
}

/// A longer text is rarer, up to a point, and fewer texts are found sooner.
fn worth(texts: &Texts) -> isize {
    let shortest = texts.iter().map(|it| it.len().min(8)).min().unwrap_or(0);
    4 * shortest as isize - texts.len().ilog2() as isize
}

fn product(heads: &Texts, tails: &Texts) -> Option<Texts> {
    (heads.len() * tails.len() <= MOST).then_some(())?;
    let all =
        Vec::from_iter(heads.iter().flat_map(|head| tails.iter().map(move |it| head.clone() + it)));
    all.iter().all(|it| it.len() <= LONGEST).then_some(all)
}

fn union(nodes: &[Node], texts: &dyn Fn(&Node) -> Option<Texts>) -> Option<Texts> {
    let add = |all: Texts, node| Some([all, texts(node)?].concat()).filter(|it| it.len() <= MOST);
    nodes.iter().try_fold(Vec::new(), add)
}

struct Finder<'a> {
    classes: &'a [Class],
    has_code_units: bool,
}

impl Finder<'_> {
    /// Texts among which are all that a part can match.
    fn exact(&self, node: &Node) -> Option<Texts> {
        let nothing = || vec![String::new()];
        match &node.kind {
            _ if node.width.1 == 0 => Some(nothing()),
            &Kind::Class(class) => {
                // These do not stand for themselves in a file's bytes.
                let is_own =
                    |&it: &char| it != '\u{fffd}' && (it <= '\u{ffff}' || !self.has_code_units);
                let few = self.classes[class].few(10).filter(|it| it.iter().all(is_own))?;
                Some(few.into_iter().map(String::from).collect())
            }
            Kind::Either(nodes) => union(nodes, &|node| self.exact(node)),
            Kind::Repeat { body, min: 0, max: 1, .. } => {
                Some([self.exact(body)?, nothing()].concat())
            }
            Kind::Repeat { body, min: count @ ..=LONGEST, max, .. } if count == max => {
                let once = self.exact(body)?;
                (0..*count).try_fold(nothing(), |all, _| product(&all, &once))
            }
            Kind::Sequence(_) | Kind::Capture(..) | Kind::Atomic { .. } => node
                .children()
                .iter()
                .try_fold(nothing(), |all, it| product(&all, &self.exact(it)?)),
            _ => None,
        }
    }

    /// The longest text that stands at one distance from the start of every match, after that distance.
    fn fixed(&self, root: &Node) -> (usize, String) {
        let (mut nodes, mut runs, mut passed) = (Vec::new(), vec![(0, String::new())], 0_usize);
        flatten(root, &mut nodes);
        // A backreference to a group that took no part may match nothing.
        let refers = |node: &&Node| matches!(node.kind, Kind::Backreference(..));
        let is_fixed = |it: &&Node| it.width.0 == it.width.1 && !it.all().iter().any(refers);
        for node in nodes.into_iter().take_while(is_fixed) {
            passed = passed.saturating_add(node.width.0);
            match (self.exact(node).as_deref(), runs.last_mut()) {
                (Some([only]), Some((_, run))) => *run += only,
                _ => runs.push((passed, String::new())),
            }
        }
        runs.into_iter().rev().max_by_key(|(_, run)| run.len()).unwrap_or_default()
    }

    fn required(&self, node: &Node) -> Option<Texts> {
        let mut nodes = Vec::new();
        flatten(node, &mut nodes);
        let (mut found, mut run) = (Vec::new(), vec![String::new()]);
        for node in nodes {
            let exact = self.exact(node);
            let longer = exact.as_ref().and_then(|it| product(&run, it));
            run = longer.or(exact).unwrap_or_else(|| vec![String::new()]);
            found.push(run.clone());
            found.extend(match &node.kind {
                Kind::Either(nodes) => union(nodes, &|node| self.required(node)),
                Kind::Repeat { body, min: 1.., .. } => self.required(body),
                Kind::Atomic { body, atomic, .. } if *atomic != AtomicKind::NegativeLookaround => {
                    self.required(body)
                }
                _ => None,
            });
        }
        found.into_iter().filter(is_useful).max_by_key(worth)
    }
}
