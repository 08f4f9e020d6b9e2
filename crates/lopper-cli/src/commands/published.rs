//! Compares a finished total with the published one. No count is ever taken from here.

use lopper_model::text::grouped;
use serde::{Serialize, Serializer};

/// OEIS A000170, from N = 0.
const TOTALS: [u128; 28] = [
    1,
    1,
    0,
    0,
    2,
    10,
    4,
    40,
    92,
    352,
    724,
    2_680,
    14_200,
    73_712,
    365_596,
    2_279_184,
    14_772_512,
    95_815_104,
    666_090_624,
    4_968_057_848,
    39_029_188_884,
    314_666_222_712,
    2_691_008_701_644,
    24_233_937_684_440,
    227_514_171_973_736,
    2_207_893_435_808_352,
    22_317_699_616_364_044,
    234_907_967_154_122_528,
];

/// How a total compares with OEIS A000170.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Published {
    Agrees,
    /// With the published total.
    Differs(u128),
    None,
}

impl Published {
    pub fn compare(n: u32, boards: u128) -> Self {
        match TOTALS.get(n as usize) {
            Some(&total) if total == boards => Self::Agrees,
            Some(&total) => Self::Differs(total),
            None => Self::None,
        }
    }

    pub fn differs(self) -> bool {
        matches!(self, Self::Differs(_))
    }

    pub fn sentence(self) -> String {
        match self {
            Self::Agrees => "The total agrees with OEIS A000170.".into(),
            Self::Differs(total) => format!(
                "The total differs from OEIS A000170, which has {}, so some of the work is wrong.",
                grouped(total)
            ),
            Self::None => "There is no published value in OEIS A000170 to compare it with.".into(),
        }
    }
}

impl Serialize for Published {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self {
            Self::Agrees => "agrees",
            Self::Differs(_) => "differs",
            Self::None => "none",
        })
    }
}
