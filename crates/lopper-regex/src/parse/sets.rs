//! The sets of characters that have names: `\d`, `[:alpha:]` and `\p{…}`.

use super::flags::Flags;
use super::{Parser, fault};
use crate::Dialect::{Java, JavaScript, Python};
use crate::case::Case;
use crate::class::{Class, Member};
use crate::property::Property;
use lopper_model::Error;
use lopper_model::text::quoted;

// Each set is defined by what would stand between its brackets in Python's syntax.
const WHITE_SPACE: &str = r"\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000";
const PYTHON_SPACE: &str = r"\t-\r\x1c- \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000";
const JAVASCRIPT_SPACE: &str = r"\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff";
const JAVA_SPACE: &str = r"\t-\r\x1c- \u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000";
const JAVA_WORD: &str = r"\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\u200c\u200d";

/// Each POSIX class in ASCII, and in Unicode.
const POSIX: [(&str, &str, &str); 14] = [
    ("upper", "A-Z", r"\p{Uppercase}"),
    ("lower", "a-z", r"\p{Lowercase}"),
    ("alpha", "A-Za-z", r"\p{Alphabetic}"),
    ("alnum", "0-9A-Za-z", r"\p{Alphabetic}\p{Nd}"),
    ("digit", "0-9", r"\p{Nd}"),
    ("xdigit", "0-9A-Fa-f", "0-9A-Fa-f"),
    ("word", "0-9A-Za-z_", r"\p{L}\p{N}_"),
    ("space", r"\t-\r ", WHITE_SPACE),
    ("blank", r"\t ", r"\t\p{Zs}"),
    ("punct", "!-/:-@[-`{-~", r"!-/:-@[-`{-~\p{P}"),
    ("cntrl", r"\0-\x1f\x7f", r"\p{Cc}"),
    ("graph", "!-~", r"^\p{Cc}\p{Z}"),
    ("print", " -~", r"^\p{Cc}"),
    ("ascii", r"\0-\x7f", r"\0-\x7f"),
];

/// The other names that `\p{…}` takes. Case, spaces and underscores are ignored in them.
const OTHERS: [(&str, &str); 25] = [
    ("any all", r"\0-\U0010ffff"),
    ("ascii inbasiclatin", r"\0-\x7f"),
    ("asciihexdigit ahex", "0-9A-Fa-f"),
    ("assigned javadefined", r"^\p{Cn}"),
    ("whitespace space", WHITE_SPACE),
    ("javawhitespace", JAVA_SPACE),
    ("javaspacechar", r"\p{Z}"),
    ("javaletter", r"\p{L}"),
    ("javadigit digit", r"\p{Nd}"),
    ("javaletterordigit ld", r"\p{L}\p{Nd}"),
    ("javaisocontrol", r"\p{Cc}"),
    ("javajavaidentifierstart", r"\p{L}\p{Nl}\p{Sc}\p{Pc}"),
    (
        "javajavaidentifierpart",
        r"\p{L}\p{Nl}\p{Sc}\p{Pc}\p{Nd}\p{Mn}\p{Mc}\p{Cf}\0-\x08\x0e-\x1b\x7f-\x9f",
    ),
    ("inlatin1supplement", r"\x80-\xff"),
    ("incombiningdiacriticalmarks", r"\u0300-\u036f"),
    ("ingreek ingreekandcoptic", r"\u0370-\u03ff"),
    ("incyrillic", r"\u0400-\u04ff"),
    ("inhebrew", r"\u0590-\u05ff"),
    ("inarabic", r"\u0600-\u06ff"),
    ("indevanagari", r"\u0900-\u097f"),
    ("inthai", r"\u0e00-\u0e7f"),
    ("inhiragana", r"\u3040-\u309f"),
    ("inkatakana", r"\u30a0-\u30ff"),
    ("incjkunifiedideographs", r"\u4e00-\u9fff"),
    ("inhangulsyllables", r"\uac00-\ud7af"),
];

fn defined(definition: &str) -> Class {
    let pattern = Vec::from_iter(definition.chars().chain([']']));
    let flags = Flags::new(Python, "").expect("no flag is given");
    Parser::new(&pattern, Python, flags).brackets(0).expect("a definition is a class")
}

impl Parser<'_> {
    /// The set of `\d`, `\w` or `\s`, and in Java that of `\h` or `\v`. A capital negates it.
    pub(super) fn shorthand(&mut self, letter: char) -> Option<Class> {
        let is_ascii = self.flags.is_ascii();
        let definition = match (letter.to_ascii_lowercase(), self.dialect) {
            ('d', _) if is_ascii => "0-9",
            ('d', _) => r"\p{Nd}",
            ('w', _) if self.flags.case() == Case::Folded => r"0-9A-Za-z_ſ\u212a",
            ('w', _) if is_ascii => "0-9A-Za-z_",
            ('w', Java) => JAVA_WORD,
            ('w', _) => r"\p{L}\p{N}_",
            ('s', JavaScript) => JAVASCRIPT_SPACE,
            ('s', _) if is_ascii => r"\t-\r ",
            ('s', Java) => WHITE_SPACE,
            ('s', _) => PYTHON_SPACE,
            ('h', Java) => r"\t \xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000",
            ('v', Java) => r"\n-\r\x85\u2028\u2029",
            _ => return None,
        };
        let class = self.shorthands.entry(definition).or_insert_with(|| defined(definition));
        Some(class.clone().negated_if(letter.is_ascii_uppercase()))
    }

    /// The set of `[:name:]`.
    pub(super) fn posix(&self, name: &str, is_ascii: bool) -> Option<Class> {
        let &(_, ascii, unicode) = POSIX.iter().find(|it| it.0 == name)?;
        Some(defined(match name {
            "upper" | "lower" if self.flags.has('i') && is_ascii => "A-Za-z",
            "upper" | "lower" if self.flags.has('i') => r"\p{Uppercase}\p{Lowercase}",
            "punct" if self.dialect == Java && !is_ascii => r"\p{P}",
            _ if is_ascii => ascii,
            _ => unicode,
        }))
    }

    /// Parses the name after `\p` or `\P`.
    pub(super) fn property(&mut self, start: usize) -> Result<Class, Error> {
        let name = match self.eats("{") {
            true => self.take_until('}', "property")?,
            false if self.dialect == JavaScript => {
                return fault(start, "expected a name in braces");
            }
            false => self.take_while(1, |_| true),
        };
        let example = ["Greek", "Script=Greek", "IsGreek"][self.dialect as usize];
        self.property_called(&name).map_or_else(
            || {
                let kinds = format!("a category, such as Lu, or a script, such as {example}");
                fault(
                    start,
                    format!("lopper knows no property {}: expected {kinds}", quoted(&name)),
                )
            },
            Ok,
        )
    }

    fn property_called(&self, name: &str) -> Option<Class> {
        let of = |property| Class::of(Member::Property(property));
        let ignores_case = self.flags.has('i') && self.dialect != Python;
        let category = |name: &str| {
            let is_cased = |own| Property::category(own) == Property::category(name);
            let is_cased = ignores_case && ["Lu", "Ll", "Lt"].into_iter().any(is_cased);
            Property::category(if is_cased { "LC" } else { name }).map(of)
        };
        let script = |name: &str| Property::script(name).map(of);
        let other = |name: &str| {
            let key =
                name.to_ascii_lowercase().replace(['_', ' '], "").replace("latin-1", "latin1");
            match key.strip_prefix("java").unwrap_or(&key) {
                "alphabetic" | "alpha" => Some(of(Property::Alphabetic)),
                "uppercase" | "lowercase" if ignores_case => self.posix("upper", false),
                "uppercase" | "upper" => Some(of(Property::Uppercase)),
                "lowercase" | "lower" => Some(of(Property::Lowercase)),
                _ => OTHERS
                    .iter()
                    .find(|it| it.0.split(' ').any(|it| it == key))
                    .map(|it| defined(it.1)),
            }
        };
        match (name.split_once('='), self.dialect, name.strip_prefix("Is")) {
            (Some(("Script" | "script" | "sc", name)), ..) => script(name),
            (Some(("General_Category" | "general_category" | "gc", name)), ..) => category(name),
            (Some(("block" | "blk", name)), Java, _) => other(&format!("in{name}")),
            (Some(_), ..) => None,
            (_, Python, _) => category(name).or_else(|| script(name)).or_else(|| other(name)),
            (_, JavaScript, _) => category(name).or_else(|| other(name)),
            (_, Java, Some(name)) => (category(name).or_else(|| script(name)))
                .or_else(|| self.posix(&name.to_ascii_lowercase(), false))
                .or_else(|| other(name)),
            (_, Java, None) => (self.posix(&name.to_ascii_lowercase(), self.flags.is_ascii()))
                .or_else(|| category(name))
                .or_else(|| other(name)),
        }
    }
}
