//! The properties that Unicode gives to characters.

use std::borrow::Cow;
use std::sync::LazyLock;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_script::{Script, UnicodeScript};

/// A set of characters that Unicode defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    /// Some general categories, with a bit for each.
    Categories(u32),
    Script(Script),
    Alphabetic,
    Uppercase,
    Lowercase,
}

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

const GROUPS: [(&str, &str); 7] = [
    ("Letter", "L"),
    ("Mark", "M"),
    ("Number", "N"),
    ("Punctuation", "P"),
    ("Symbol", "S"),
    ("Separator", "Z"),
    ("Other", "C"),
];

/// The characters beyond ASCII at which a value changes. The long runs of ideographs, of Hangul
/// and of private or unassigned codes are passed over.
fn changes<T: PartialEq>(value: impl Fn(char) -> T) -> Vec<char> {
    let runs = [
        '\u{80}'..='\u{3400}',
        '\u{4dc0}'..='\u{4e00}',
        '\u{a000}'..='\u{ac00}',
        '\u{d7a4}'..='\u{e000}',
        '\u{f900}'..='\u{20000}',
        '\u{e0000}'..='\u{e01f0}',
        '\u{f0000}'..='\u{f0000}',
    ];
    let mut last = None;
    let differs = |&it: &char| last.replace(value(it)) != last;
    runs.into_iter().flatten().filter(differs).collect()
}

static CATEGORY_CHANGES: LazyLock<Vec<char>> = LazyLock::new(|| changes(char::general_category));

impl Property {
    /// A category such as `Lu`, `L`, `Letter` or `Uppercase_Letter`.
    pub fn category(name: &str) -> Option<Self> {
        let name = GROUPS.iter().find(|group| group.0 == name).map_or(name, |group| group.1);
        let long = name.replace('_', "");
        let is_named = |(short, category): &&(&str, GeneralCategory)| match name {
            "" => false,
            "LC" | "Cased_Letter" => ["Lu", "Ll", "Lt"].contains(short),
            _ => short.starts_with(name) || name.len() > 2 && format!("{category:?}") == long,
        };
        let bits = CATEGORIES.iter().filter(is_named).fold(0, |bits, it| bits | 1 << it.1 as u32);
        (bits != 0).then_some(Self::Categories(bits))
    }

    pub fn script(name: &str) -> Option<Self> {
        Script::from_full_name(name).or(Script::from_short_name(name)).map(Self::Script)
    }

    pub fn has(self, character: char) -> bool {
        match self {
            Self::Categories(bits) => bits >> character.general_category() as u32 & 1 == 1,
            Self::Script(script) => character.script() == script,
            Self::Alphabetic => character.is_alphabetic(),
            Self::Uppercase => character.is_uppercase(),
            Self::Lowercase => character.is_lowercase(),
        }
    }

    /// Characters beyond ASCII, among which is the first of each run that has it or lacks it.
    pub fn boundaries(self) -> Cow<'static, [char]> {
        match self {
            Self::Categories(_) => CATEGORY_CHANGES[..].into(),
            _ => changes(|it| self.has(it)).into(),
        }
    }
}
