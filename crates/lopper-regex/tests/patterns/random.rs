//! Random patterns and texts, over so few characters that they often match.

use fastrand::Rng;
use lopper_regex::Dialect::{self, Java, JavaScript, Python};

const CHARACTERS: [&str; 16] =
    ["a", "a", "a", "a", "b", "b", "b", "c", "A", "1", " ", "\n", "é", "É", "ſ", "😀"];

const CLASSES: [&str; 16] = [
    ".", ".", r"\d", r"\w", r"\s", r"\W", r"\S", r"\D", "[ab]", "[^a]", "[a-c]", "[^b-s]",
    r"[\d\s]", r"[^\Wb]", "[à-ÿ]", r"\x61",
];

const ANCHORS: [&str; 6] = ["^", "$", r"\b", r"\B", r"\A", r"\Z"];

const COUNTS: [&str; 12] =
    ["*", "*", "*", "+", "+", "?", "?", "{2}", "{1,2}", "{0,3}", "{2,}", "{,1}"];

/// What only JavaScript has, or reads in its own way.
const JAVASCRIPT: [&str; 30] = [
    "[^]",
    "[]",
    r"\cJ",
    r"\0",
    r"\12",
    r"\8",
    r"\u0061",
    r"\u{e9}",
    r"\p{Lu}",
    r"\P{L}",
    r"\p{Script=Latin}",
    r"[\d-a]",
    r"\ud83d",
    r"\ud83d\ude00",
    r"[\ud800-\udfff]",
    "[😀b]",
    r"\a",
    "a{,2}",
    r"\k<n>",
    "(?<n>a|b)",
    r"\2",
    r"[\b]",
    r"\c",
    r"[\w--b]",
    r"[[a-c]&&[^b]]",
    r"\x6",
    r"\-",
    r"\r",
    "]",
    "k",
];

const JAVA: [&str; 30] = [
    r"\p{Alpha}",
    r"\p{Lower}",
    r"\p{Punct}",
    r"\P{Space}",
    r"\p{IsLatin}",
    r"\p{IsAlphabetic}",
    r"\pL",
    r"\p{Lu}",
    r"\p{javaLowerCase}",
    r"\p{javaWhitespace}",
    "[a-c&&[^b]]",
    "[^a[b]]",
    r"[\w&&\D]",
    "[]a]",
    r"\Qa.\E",
    r"[\Qa-c\E]",
    r"\h",
    r"\V",
    r"\R",
    r"\0141",
    r"\cJ",
    r"\x{e9}",
    r"\ud83d\ude00",
    r"\r",
    r"[\d-a]",
    "(?<n>a|b)",
    r"\p{InBasicLatin}",
    r"\p{sc=Latin}",
    "[a b]",
    "k",
];

pub struct Random {
    dialect: Dialect,
    rng: Rng,
    groups: usize,
    closed: Vec<usize>,
}

impl Random {
    /// A pattern, its flags and a text. A few patterns have a fault of syntax.
    pub fn case(dialect: Dialect, seed: u64) -> (String, &'static str, String) {
        let mut random = Self { dialect, rng: Rng::with_seed(seed), groups: 0, closed: Vec::new() };
        let flags = random.pick(match dialect {
            Python => &["", "", "", "", "", "(?i)", "(?m)", "(?s)", "(?a)", "(?ix)"],
            JavaScript => &["", "", "", "i", "m", "s", "u", "iu", "y", "v"],
            Java => &["", "", "", "(?i)", "(?m)", "(?s)", "(?iu)", "(?U)", "(?md)", "(?x)"],
        });
        let (flags, beside) = if dialect == JavaScript { ("", flags) } else { (flags, "") };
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
        let rare = ["\r", "\r\n", "\u{2028}", "\u{212a}", "\u{a0}", "."];
        let character = |_| match random.rng.u8(..12) {
            0 => random.pick(&rare),
            _ => random.pick(&CHARACTERS),
        };
        let text: String = (0..seed % 9).map(character).collect();
        (pattern, beside, run + &text)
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
            0 | 1 => {
                let counts = if self.dialect == Python { &COUNTS } else { &COUNTS[..11] };
                let greeds =
                    ["", "", "", "?", "?", if self.dialect == JavaScript { "" } else { "+" }];
                atom + self.pick(counts) + self.pick(&greeds)
            }
            _ => atom,
        }
    }

    fn atom(&mut self, depth: usize) -> String {
        let known = self.rng.choice(&self.closed).copied();
        match (self.rng.u8(..if depth == 0 { 11 } else { 20 }), known) {
            (0, Some(group)) => format!("(?:\\{group})"),
            (1, _) if self.dialect == JavaScript => self.pick(&JAVASCRIPT).into(),
            (1, _) if self.dialect == Java => self.pick(&JAVA).into(),
            (0..=6, _) => self.pick(&CHARACTERS).replace(' ', "\\x20").replace('\n', "\\n"),
            (7..=10, _) => self.pick(&CLASSES).into(),
            (11, Some(group)) if self.dialect == Python => {
                format!("(?({group}){}|{})", self.sequence(depth - 1), self.sequence(depth - 1))
            }
            (11..=15, _) => {
                self.groups += 1;
                let (group, body) = (self.groups, self.alternatives(depth - 1));
                self.closed.push(group);
                format!("({body})")
            }
            (16, _) if self.dialect == JavaScript => {
                format!("(?{}{})", self.pick(&["<=", "<!"]), self.alternatives(depth - 1))
            }
            (16, _) => format!("(?{}{})", self.pick(&["<=", "<!"]), self.atom(depth / 3)),
            _ => {
                let kind = self.pick(
                    &[":", ":", "=", "!", ">", "i:", "-i:"]
                        [..if self.dialect == JavaScript { 4 } else { 7 }],
                );
                format!("(?{kind}{})", self.alternatives(depth - 1))
            }
        }
    }
}
