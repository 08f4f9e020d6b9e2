//! Finds a back end, by its name and on this machine, and makes its workers.

use crate::cpu::{Kernel, KernelChooser, Panels, Processor};
use crate::gpu::{self, Card};
#[cfg(target_arch = "x86_64")]
use crate::vector::{Avx2, Avx512};
use crate::vector::{Portable, Simd};
use crate::worker::Worker;
use crate::{Backend, Error};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// A back end that is known to run here.
pub(crate) enum Machine {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    Cuda(Vec<Arc<Card>>),
}

impl Backend {
    /// Whether this machine can run it.
    pub fn is_available(self) -> bool {
        self.open().is_ok()
    }

    pub(crate) fn open(self) -> Result<Machine, Error> {
        let lacking = |what: &str| Error::Unavailable {
            backend: self,
            reason: format!("this processor has no {what}"),
        };
        match self {
            Self::Auto => Self::Avx512
                .open()
                .or_else(|_| Self::Avx2.open())
                .or_else(|_| Self::Portable.open()),
            Self::Portable => Ok(Machine::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Avx2::detect().map(Machine::Avx2).ok_or_else(|| lacking("AVX2")),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Avx512::detect().map(Machine::Avx512).ok_or_else(|| lacking("AVX-512")),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => Err(lacking("x86-64 instructions")),
            Self::Cuda => {
                let cards =
                    Card::open_all().map_err(|reason| Error::Unavailable { backend: self, reason });
                cards.map(Machine::Cuda)
            }
        }
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = Self::ALL.iter().find(|backend| backend.name().eq_ignore_ascii_case(name));
        named.copied().ok_or_else(|| Error::UnknownBackend(name.into()))
    }
}

impl Machine {
    pub fn backend(&self) -> Backend {
        match self {
            Self::Portable(_) => Backend::Portable,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Backend::Avx2,
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Backend::Avx512,
            Self::Cuda(_) => Backend::Cuda,
        }
    }

    /// Which kernel counts each colour on this back end. Estimates of the work depend on it.
    pub fn kernel_chooser(&self) -> KernelChooser {
        match self {
            Self::Cuda(_) => |_, _| Kernel::Wavefront,
            _ => Kernel::fastest,
        }
    }

    pub fn workers<'a>(
        &self,
        threads: usize,
        stop: &'a AtomicBool,
    ) -> Result<Vec<Box<dyn Worker + 'a>>, Error> {
        Ok(match *self {
            Self::Portable(simd) => processors(simd, threads, stop),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => processors(simd, threads, stop),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => processors(simd, threads, stop),
            Self::Cuda(ref cards) => gpu::workers(cards, stop)?,
        })
    }
}

fn processors<'a>(
    simd: impl Simd + 'a,
    threads: usize,
    stop: &'a AtomicBool,
) -> Vec<Box<dyn Worker + 'a>> {
    let panels = Arc::new(Panels::default());
    let processor = |_| Processor::new(simd, Kernel::fastest, Arc::clone(&panels), stop);
    (0..threads).map(processor).map(|processor| Box::new(processor) as _).collect()
}
