//! Random patterns and texts, over so few characters that they often match.

use fastrand::Rng;

const CHARACTERS: [&str; 16] =
    ["a", "a", "a", "a", "b", "b", "b", "c", "A", "1", " ", "\n", "é", "É", "ſ", "😀"];

const CLASSES: [&str; 16] = [
    ".", ".", r"\d", r"\w", r"\s", r"\W", r"\S", r"\D", "[ab]", "[^a]", "[a-c]", "[^b-s]",
    r"[\d\s]", r"[^\Wb]", "[à-ÿ]", r"\x61",
];

const ANCHORS: [&str; 6] = ["^", "$", r"\b", r"\B", r"\A", r"\Z"];

const COUNTS: [&str; 12] =
    ["*", "*", "*", "+", "+", "?", "?", "{2}", "{1,2}", "{0,3}", "{2,}", "{,1}"];

pub struct Random {
    rng: Rng,
    groups: usize,
    closed: Vec<usize>,
}

impl Random {
    /// A pattern and a text. A few patterns have a fault of syntax.
    pub fn case(seed: u64) -> (String, String) {
        let mut random = Self { rng: Rng::with_seed(seed), groups: 0, closed: Vec::new() };
        let flags = random.pick(&["", "", "", "", "", "(?i)", "(?m)", "(?s)", "(?a)", "(?ix)"]);
        let mut pattern = format!("{flags}{}", random.alternatives(3));
        if random.rng.u8(..20) == 0 {
            let place = pattern.floor_char_boundary(random.rng.usize(flags.len()..=pattern.len()));
            pattern.insert_str(
                place,
                random.pick(&["(", ")", "[", "]", "{", "}", "*", "?", "|", "-"]),
            );
        }
        // A run longer than a stride shows that the memo and the strides agree.
        let run = random.pick(&["a", "ab"]).repeat(20 * usize::from(seed.is_multiple_of(50)));
        let text: String = (0..random.rng.usize(..9)).map(|_| random.pick(&CHARACTERS)).collect();
        (pattern, run + &text)
    }

    fn pick(&mut self, options: &[&'static str]) -> &'static str {
        options[self.rng.usize(..options.len())]
    }

    fn alternatives(&mut self, depth: usize) -> String {
        let branches = [1, 1, 1, 2, 2, 3][self.rng.usize(..6)];
        Vec::from_iter((0..branches).map(|_| self.sequence(depth))).join("|")
    }

    fn sequence(&mut self, depth: usize) -> String {
        (0..[0, 1, 1, 1, 2, 2, 2, 3][self.rng.usize(..8)]).map(|_| self.item(depth)).collect()
    }

    fn item(&mut self, depth: usize) -> String {
        if self.rng.u8(..12) == 0 {
            return self.pick(&ANCHORS).into();
        }
        let atom = self.atom(depth);
        match self.rng.u8(..5) {
            0 | 1 => atom + self.pick(&COUNTS) + self.pick(&["", "", "", "?", "?", "+"]),
            _ => atom,
        }
    }

    fn atom(&mut self, depth: usize) -> String {
        let known = self.rng.choice(&self.closed).copied();
        match (self.rng.u8(..if depth == 0 { 11 } else { 20 }), known) {
            (0, Some(group)) => format!("(?:\\{group})"),
            (0..=6, _) => self.pick(&CHARACTERS).replace(' ', "\\ ").replace('\n', "\\n"),
            (7..=10, _) => self.pick(&CLASSES).into(),
            (11, Some(group)) => {
                format!("(?({group}){}|{})", self.sequence(depth - 1), self.sequence(depth - 1))
            }
            (11..=15, _) => {
                self.groups += 1;
                let (group, body) = (self.groups, self.alternatives(depth - 1));
                self.closed.push(group);
                format!("({body})")
            }
            (16, _) => format!("(?{}{})", self.pick(&["<=", "<!"]), self.atom(depth / 3)),
            _ => {
                let kind = self.pick(&[":", ":", "=", "!", ">", "i:", "-i:"]);
                format!("(?{kind}{})", self.alternatives(depth - 1))
            }
        }
    }
}
