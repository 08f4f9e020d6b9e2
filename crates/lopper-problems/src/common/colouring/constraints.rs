//! What a colouring must satisfy: a graph, and perhaps rules and capacities.

/// The colour of a vertex that has none.
pub const UNCOLOURED: usize = usize::MAX;

/// The number of colours up to the highest in a complete colouring.
pub fn colours_used(colouring: &[usize]) -> usize {
    colouring.iter().max().map_or(0, |highest| highest + 1)
}

/// The colours that one vertex may take. Both lists ascend.
#[derive(Clone, Debug, Default)]
pub struct Rule {
    /// If there is such a list, the vertex must take one of these.
    pub only: Option<Vec<usize>>,
    pub barred: Vec<usize>,
}

impl Rule {
    pub fn allows(&self, colour: usize) -> bool {
        let has = |colours: &Vec<usize>| colours.binary_search(&colour).is_ok();
        !has(&self.barred) && self.only.as_ref().is_none_or(has)
    }

    /// The colours that it mentions, which are therefore not interchangeable with the others.
    pub fn named(&self) -> impl Iterator<Item = usize> {
        self.only.iter().flatten().chain(&self.barred).copied()
    }

    /// Whether the vertex is fixed to an empty list of colours.
    pub fn is_contradictory(&self) -> bool {
        self.only.as_ref().is_some_and(Vec::is_empty)
    }
}

/// Adjacent vertices differ in colour, each vertex keeps its rule, and the sizes of the vertices of
/// one colour add up to no more than its capacity.
#[derive(Debug)]
pub struct Constraints {
    /// For each vertex, ascending.
    neighbours: Vec<Vec<u32>>,
    /// One for each vertex, or empty if no vertex has a rule.
    rules: Vec<Rule>,
    /// One for each vertex, or empty if sizes do not matter.
    sizes: Vec<u32>,
    /// Empty for no limit. Otherwise one for each colour, and the first serves for any further ones.
    capacities: Vec<u64>,
}

impl Constraints {
    /// Plain graph colouring. Each vertex's list of neighbours ascends.
    pub fn new(neighbours: Vec<Vec<u32>>) -> Self {
        Self { neighbours, rules: Vec::new(), sizes: Vec::new(), capacities: Vec::new() }
    }

    /// Adds a rule for each vertex.
    pub fn with_rules(self, rules: Vec<Rule>) -> Self {
        let has_any = rules.iter().any(|rule| rule.only.is_some() || !rule.barred.is_empty());
        Self { rules: if has_any { rules } else { Vec::new() }, ..self }
    }

    /// Adds a size for each vertex, and a capacity for each colour or one for them all.
    pub fn with_capacities(self, sizes: Vec<u32>, capacities: Vec<u64>) -> Self {
        Self { sizes, capacities, ..self }
    }

    #[inline]
    pub fn vertices(&self) -> std::ops::Range<usize> {
        0..self.neighbours.len()
    }

    #[inline]
    pub fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.neighbours[vertex].iter().map(|&other| other as usize)
    }

    #[inline]
    pub fn degree(&self, vertex: usize) -> usize {
        self.neighbours[vertex].len()
    }

    #[inline]
    pub fn are_adjacent(&self, vertex: usize, other: usize) -> bool {
        self.neighbours[vertex].binary_search(&(other as u32)).is_ok()
    }

    #[inline]
    pub fn rule(&self, vertex: usize) -> &Rule {
        static ANY: Rule = Rule { only: None, barred: Vec::new() };
        self.rules.get(vertex).unwrap_or(&ANY)
    }

    #[inline]
    pub fn size(&self, vertex: usize) -> u64 {
        self.sizes.get(vertex).map_or(0, |&size| size.into())
    }

    #[inline]
    pub fn capacity(&self, colour: usize) -> u64 {
        self.capacities.get(colour).or(self.capacities.first()).copied().unwrap_or(u64::MAX)
    }

    #[inline]
    pub fn has_capacities(&self) -> bool {
        !self.capacities.is_empty()
    }

    /// Whether only the edges restrict a colouring.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.rules.is_empty() && self.capacities.is_empty()
    }

    /// Whether renaming the colours of a colouring always gives another.
    pub fn are_colours_interchangeable(&self) -> bool {
        self.rules.is_empty() && self.capacities.len() <= 1
    }

    /// Whether a vertex could take a colour if no other vertex had it.
    #[inline]
    pub fn allows(&self, vertex: usize, colour: usize) -> bool {
        self.is_plain()
            || self.rule(vertex).allows(colour) && self.size(vertex) <= self.capacity(colour)
    }

    /// How many of the first `colours` colours a vertex is allowed.
    pub fn allowed(&self, vertex: usize, colours: usize) -> usize {
        match self.is_plain() {
            true => colours,
            false => (0..colours).filter(|&colour| self.allows(vertex, colour)).count(),
        }
    }

    /// Removes each vertex that has fewer neighbours left than `needed` of it, until none has.
    ///
    /// Returns the core that remains, ascending, and then the removed vertices, last removed first.
    /// When `needed` is one number k, this is the graph's k-core.
    pub(super) fn core(&self, needed: &dyn Fn(usize) -> usize) -> (Vec<usize>, Vec<usize>) {
        let lack = |vertex| needed(vertex) as isize - self.degree(vertex) as isize;
        let mut lacks: Vec<isize> = self.vertices().map(lack).collect();
        let mut removed: Vec<usize> = self.vertices().filter(|&vertex| lacks[vertex] > 0).collect();
        let mut done = 0;
        while let Some(&vertex) = removed.get(done) {
            for other in self.neighbours(vertex) {
                lacks[other] += 1;
                removed.extend((lacks[other] == 1).then_some(other));
            }
            done += 1;
        }
        removed.reverse();
        (self.vertices().filter(|&vertex| lacks[vertex] <= 0).collect(), removed)
    }
}
