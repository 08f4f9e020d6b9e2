//! Character classes, and case-insensitive matching.

use std::sync::LazyLock;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_script::{Script, UnicodeScript};

/// Which differences of case are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Exact,
    AnyAscii,
    Any,
}

impl Case {
    /// The form in which a backreference compares characters.
    pub fn lower(self, character: char) -> char {
        match self {
            Self::Exact => character,
            Self::AnyAscii => character.to_ascii_lowercase(),
            Self::Any => character.to_lowercase().next().unwrap_or(character),
        }
    }

    /// The form in which a class compares characters. `ς` and `σ` fold together, as they share a
    /// capital.
    fn fold(self, character: char) -> char {
        let mut capital = character.to_uppercase();
        match character {
            _ if self != Self::Any => self.lower(character),
            _ if capital.len() == 1 => self.lower(capital.next().unwrap_or(character)),
            // These pairs share a capital of several characters.
            '\u{1fd3}' => '\u{390}',
            '\u{1fe3}' => '\u{3b0}',
            '\u{fb05}' => '\u{fb06}',
            _ => self.lower(character),
        }
    }
}

/// Every character that folds to another. Only the first two planes have any.
static FOLDING: LazyLock<Vec<char>> =
    LazyLock::new(|| ('\0'..='\u{1ffff}').filter(|&it| Case::Any.fold(it) != it).collect());

/// A named set.
#[derive(Clone, Copy, Debug)]
pub enum Property {
    Test(fn(char) -> bool),
    /// A general category, by its abbreviation or the first letter of that.
    Category(&'static str),
    Script(Script),
}

pub const DIGIT: Property = Property::Category("Nd");
pub const WORD: Property = Property::Test(is_word);
pub const SPACE: Property =
    Property::Test(|it| it.is_whitespace() || ('\x1c'..='\x1f').contains(&it));
pub const ASCII_SPACE: Property = Property::Test(char::is_whitespace);

const CATEGORIES: [(&str, GeneralCategory); 30] = {
    use GeneralCategory::*;
    [
        ("Lu", UppercaseLetter),
        ("Ll", LowercaseLetter),
        ("Lt", TitlecaseLetter),
        ("Lm", ModifierLetter),
        ("Lo", OtherLetter),
        ("Mn", NonspacingMark),
        ("Mc", SpacingMark),
        ("Me", EnclosingMark),
        ("Nd", DecimalNumber),
        ("Nl", LetterNumber),
        ("No", OtherNumber),
        ("Pc", ConnectorPunctuation),
        ("Pd", DashPunctuation),
        ("Ps", OpenPunctuation),
        ("Pe", ClosePunctuation),
        ("Pi", InitialPunctuation),
        ("Pf", FinalPunctuation),
        ("Po", OtherPunctuation),
        ("Sm", MathSymbol),
        ("Sc", CurrencySymbol),
        ("Sk", ModifierSymbol),
        ("So", OtherSymbol),
        ("Zs", SpaceSeparator),
        ("Zl", LineSeparator),
        ("Zp", ParagraphSeparator),
        ("Cc", Control),
        ("Cf", Format),
        ("Cs", Surrogate),
        ("Co", PrivateUse),
        ("Cn", Unassigned),
    ]
};

#[inline]
pub fn is_word(character: char) -> bool {
    use GeneralCategoryGroup::{Letter, Number};
    match character.is_ascii() {
        true => character.is_ascii_alphanumeric() || character == '_',
        false => matches!(character.general_category_group(), Letter | Number),
    }
}

impl Property {
    /// The set of `\p{name}`.
    pub fn of_unicode(name: &str) -> Option<Self> {
        let category =
            CATEGORIES.iter().find_map(|(own, _)| own.get(..name.len()).filter(|&it| it == name));
        let script = || Script::from_full_name(name).or(Script::from_short_name(name));
        category
            .filter(|name| !name.is_empty())
            .map(Self::Category)
            .or_else(|| script().map(Self::Script))
    }

    /// The set of `[:name:]`.
    pub fn of_posix(name: &str, case: Case) -> Option<Self> {
        Some(match name {
            "upper" | "lower" if case != Case::Exact => {
                Self::Test(|it| it.is_uppercase() || it.is_lowercase())
            }
            "upper" => Self::Test(char::is_uppercase),
            "lower" => Self::Test(char::is_lowercase),
            "alpha" => Self::Test(char::is_alphabetic),
            "alnum" => Self::Test(|it| it.is_alphabetic() || DIGIT.has(it)),
            "digit" => DIGIT,
            "xdigit" => Self::Test(|it| it.is_ascii_hexdigit()),
            "word" => WORD,
            "space" => Self::Test(char::is_whitespace),
            "blank" => Self::Test(|it| it == '\t' || Self::Category("Zs").has(it)),
            "punct" => Self::Test(|it| it.is_ascii_punctuation() || Self::Category("P").has(it)),
            "cntrl" => Self::Test(char::is_control),
            "graph" => Self::Test(|it| !it.is_control() && !it.is_whitespace()),
            "print" => Self::Test(|it| !it.is_control()),
            "ascii" => Self::Test(|it| it.is_ascii()),
            _ => return None,
        })
    }

    fn has(self, character: char) -> bool {
        match self {
            Self::Test(test) => test(character),
            Self::Category(name) => {
                let own = character.general_category();
                CATEGORIES
                    .iter()
                    .any(|&(short, category)| category == own && short.starts_with(name))
            }
            Self::Script(script) => character.script() == script,
        }
    }
}

/// One part of a class.
#[derive(Clone, Copy, Debug)]
pub enum Member {
    /// An inclusive range of code points.
    Range(u32, u32),
    Named {
        property: Property,
        is_negated: bool,
        is_ascii: bool,
    },
}

/// A set of characters, one of which must come next in the text.
#[derive(Clone, Debug)]
pub struct Class {
    /// A bit for each ASCII character that is in the class.
    pub ascii: [u64; 2],
    members: Vec<Member>,
    /// What the characters of its ranges fold to, ascending.
    folded: Vec<char>,
    is_negated: bool,
    case: Case,
}

impl Class {
    pub fn new(members: Vec<Member>, is_negated: bool, case: Case) -> Self {
        let mut folded = Vec::new();
        for member in members.iter().filter(|_| case != Case::Exact) {
            let &Member::Range(low, high) = member else { continue };
            let fold = |character| case.fold(character);
            if high - low < 128 {
                folded.extend((low..=high).filter_map(char::from_u32).map(fold));
            } else {
                let inside = FOLDING.iter().filter(|&&it| (low..=high).contains(&it.into()));
                folded.extend(inside.copied().map(fold));
            }
        }
        folded.sort_unstable();
        let mut class = Self { ascii: [0; 2], members, folded, is_negated, case };
        for code in 0..128u8 {
            class.ascii[usize::from(code / 64)] |=
                u64::from(class.looks_up(code.into())) << (code % 64);
        }
        class
    }

    #[inline]
    pub fn has(&self, character: char) -> bool {
        match self.ascii.get(character as usize / 64) {
            Some(bits) => bits >> (character as u32 % 64) & 1 == 1,
            None => self.looks_up(character),
        }
    }

    fn looks_up(&self, character: char) -> bool {
        let folded = if self.case == Case::Exact { character } else { self.case.fold(character) };
        let holds = |member: &Member| match *member {
            Member::Range(low, high) => (low..=high).contains(&folded.into()),
            Member::Named { property, is_negated, is_ascii } => {
                is_negated != ((character.is_ascii() || !is_ascii) && property.has(character))
            }
        };
        self.is_negated
            != (self.members.iter().any(holds) || self.folded.binary_search(&folded).is_ok())
    }
}
