//! The English words that an answer may have round its values, and what each of them does.

/// What a value stands for, where the answer says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// As in `row 2`.
    Row,
    /// As in `column 4`.
    Column,
    /// What several things are given, as in `colour 1` or `slot 3`.
    Class,
    /// As in `weights 11, 13`.
    Weight,
}

/// What a word does in an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sense {
    /// Nothing.
    Filler,
    /// It gives something a value.
    Binds,
    /// It makes a range.
    Spans,
    /// It says what the next value is.
    Tags(Role),
    /// It names the answer, and a number straight after it only counts the answers.
    Labels,
    /// The next number is a total, and no part of the answer.
    Totals,
    /// So is the number before it.
    Counts,
    /// It would change the values after it, so it is never skipped as part of a label.
    Negates,
}

const VOCABULARY: [(Sense, &str); 11] = [
    (
        Sense::Filler,
        "and then the a an in at on of for with from by back again finally my it its which that be go put place \
         placed take taken taking pick picked choose chosen select selected use used pack visit start \
         item items vertex node city exam course queen square cell step move number numbers index \
         indices langle rangle ✓ ✔ position positions columns cols rows free best optimal optimum shortest minimum \
         maximum min max x v q np numpy array list tuple set frozenset int32 int64 dtype eof",
    ),
    (Sense::Binds, "is are gets get has have goes coloured colored"),
    (Sense::Spans, "to through thru"),
    (Sense::Tags(Role::Row), "row"),
    (Sense::Tags(Role::Column), "column col"),
    (Sense::Tags(Role::Class), "colour color slot timeslot period class group"),
    (Sense::Tags(Role::Weight), "weights"),
    (
        Sense::Labels,
        "answer solution sol result output tour route path cycle circuit subset permutation \
         colouring coloring board case order",
    ),
    (
        Sense::Totals,
        "cost costs length value worth weight weighs weighing total totals sum sums distance profit \
         time elapsed capacity objective count score size target n make makes gives giving",
    ),
    (
        Sense::Counts,
        "colours colors slots students student queens solutions cities vertices nodes steps moves \
         seconds second s ms sec km kg miles unique",
    ),
    (
        Sense::Negates,
        "not except but or nor without leave leaving left skip exclude excluding omit drop \
         thirty forty fifty sixty seventy eighty ninety hundred thousand million",
    ),
];

const CARDINALS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
                         thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
const ORDINALS: &str = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth \
                        eleventh twelfth";

fn place_in(words: &str, word: &str) -> Option<usize> {
    words.split(' ').position(|own| own.eq_ignore_ascii_case(word))
}

pub(super) fn sense_of(word: &str) -> Option<Sense> {
    VOCABULARY.iter().find(|(_, words)| place_in(words, word).is_some()).map(|(sense, _)| *sense)
}

/// Whether a word means something in any answer.
pub(super) fn is_known(word: &str) -> bool {
    sense_of(word).is_some()
}

/// The number that a word such as "two" or "fourth" spells.
pub(super) fn spelt_number(word: &str) -> Option<usize> {
    place_in(CARDINALS, word).or_else(|| place_in(ORDINALS, word))
}
