//! Character classes.

use crate::case::{Case, FOLDING, FOLDING_TO_ASCII};
use crate::property::Property;

/// One part of a class.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Member {
    /// An inclusive range of code points.
    Range(u32, u32),
    Property(Property),
    /// The characters that all of these classes have.
    Intersection(Vec<Class>),
}

impl Member {
    pub fn only(character: impl Into<u32>) -> Self {
        let code = character.into();
        Self::Range(code, code)
    }
}

impl From<Class> for Member {
    fn from(class: Class) -> Self {
        Self::Intersection(vec![class])
    }
}

/// A set of characters, one of which must come next in the text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Class {
    /// A bit for each ASCII character that is in the class.
    pub ascii: [u64; 2],
    members: Vec<Member>,
    /// What the characters of its ranges fold to, ascending.
    folded: Vec<char>,
    is_negated: bool,
    pub case: Case,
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

    /// The class of one member, in which case counts.
    pub fn of(member: Member) -> Self {
        Self::new(vec![member], false, Case::Exact)
    }

    pub fn any() -> Self {
        Self::new(Vec::new(), true, Case::Exact)
    }

    /// All other characters, if `is_wanted`.
    pub fn negated_if(self, is_wanted: bool) -> Self {
        let ascii = self.ascii.map(|bits| if is_wanted { !bits } else { bits });
        Self { ascii, is_negated: self.is_negated != is_wanted, ..self }
    }

    #[inline]
    pub fn has(&self, character: char) -> bool {
        match self.ascii.get(character as usize / 64) {
            Some(bits) => bits >> (character as u32 % 64) & 1 == 1,
            None => self.looks_up(character),
        }
    }

    fn looks_up(&self, character: char) -> bool {
        let folded = self.case.fold(character);
        let holds = |member: &Member| match member {
            &Member::Range(low, high) => (low..=high).contains(&folded.into()),
            Member::Property(property) => property.has(character),
            Member::Intersection(classes) => classes.iter().all(|class| class.has(character)),
        };
        self.is_negated
            != (self.members.iter().any(holds) || self.folded.binary_search(&folded).is_ok())
    }

    /// Visits each range and property in it, with the case under which it is matched.
    pub fn visit(&self, visitor: &mut dyn FnMut(&Member, Case)) {
        for member in &self.members {
            match member {
                Member::Intersection(classes) => classes.iter().for_each(|it| it.visit(visitor)),
                _ => visitor(member, self.case),
            }
        }
    }

    /// All of its characters, if it plainly has no more than `most`.
    pub fn few(&self, most: usize) -> Option<Vec<char>> {
        let mut characters = Vec::new();
        for member in &self.members {
            match *member {
                Member::Range(low, high) if !self.is_negated && ((high - low) as usize) < most => {
                    characters.extend((low..=high).filter_map(char::from_u32))
                }
                _ => return None,
            }
        }
        if self.case != Case::Exact {
            characters.iter().all(char::is_ascii).then_some(())?;
            characters.extend(('A'..='z').chain(FOLDING_TO_ASCII).filter(|&it| self.has(it)));
        }
        characters.sort_unstable();
        characters.dedup();
        (!self.is_negated && characters.len() <= most).then_some(characters)
    }
}
