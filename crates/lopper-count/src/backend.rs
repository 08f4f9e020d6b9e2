//! The names of the back ends.

use std::fmt;

/// What a count runs on. Every back end gives the same result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// The fastest that this machine's processor has.
    #[default]
    Auto,
    /// Plain Rust, for any processor.
    Portable,
    /// An x86-64 processor with AVX2.
    Avx2,
    /// An x86-64 processor with AVX-512 F and BW.
    Avx512,
    /// Every NVIDIA GPU of the machine.
    Cuda,
    /// A 64-bit Arm processor.
    Neon,
}

impl Backend {
    /// Every back end, whether or not this machine has it.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Portable, Self::Avx2, Self::Avx512, Self::Neon, Self::Cuda];

    /// The name on the command line, which [`str::parse`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Cuda => "cuda",
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}
