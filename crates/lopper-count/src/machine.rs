//! Finds a back end, by its name and on this machine, and makes its workers.

use crate::cpu::{Kernel, KernelChooser, Processor, Slider};
use crate::gpu::{self, Cards};
use crate::plan::Plan;
#[cfg(target_arch = "aarch64")]
use crate::vector::Neon;
#[cfg(target_arch = "x86_64")]
use crate::vector::{Avx2, Avx512};
use crate::vector::{Portable, Simd};
use crate::worker::Worker;
use crate::{Backend, Error};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// A back end that is known to run here.
pub(crate) enum Machine {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512<false>),
    #[cfg(target_arch = "x86_64")]
    Avx512WithBitCounts(Avx512<true>),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    Cuda(Cards),
}

impl Backend {
    /// Whether this machine can run it.
    pub fn is_available(self) -> bool {
        self.open().is_ok()
    }

    /// A sentence for each GPU that this back end would leave out, because it is too old or fails to open.
    pub fn unused_devices(self) -> Vec<String> {
        if let Ok(Machine::Cuda(cards)) = self.open() { cards.unused } else { Vec::new() }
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
                .or_else(|_| Self::Neon.open())
                .or_else(|_| Self::Portable.open()),
            Self::Portable => Ok(Machine::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Avx2::detect().map(Machine::Avx2).ok_or_else(|| lacking("AVX2")),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Avx512::detect()
                .map(Machine::Avx512WithBitCounts)
                .or(Avx512::detect().map(Machine::Avx512))
                .ok_or_else(|| lacking("AVX-512")),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => Err(lacking("x86-64 instructions")),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Neon::detect().map(Machine::Neon).ok_or_else(|| lacking("NEON")),
            #[cfg(not(target_arch = "aarch64"))]
            Self::Neon => Err(lacking("64-bit Arm instructions")),
            Self::Cuda => Cards::open()
                .map(Machine::Cuda)
                .map_err(|reason| Error::Unavailable { backend: self, reason }),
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
            Self::Avx512(_) | Self::Avx512WithBitCounts(_) => Backend::Avx512,
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => Backend::Neon,
            Self::Cuda(_) => Backend::Cuda,
        }
    }

    /// The model of its processor, or those of its GPUs.
    pub fn model(&self) -> String {
        if let Self::Cuda(cards) = self {
            return Vec::from_iter(cards.usable.iter().map(|card| card.name.as_str())).join(", ");
        }
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let brand = system.cpus().first().map(|cpu| cpu.brand().trim());
        brand.filter(|it| !it.is_empty()).unwrap_or(std::env::consts::ARCH).into()
    }

    /// How many threads or GPUs count, if `threads` are asked for.
    pub fn width(&self, threads: usize) -> usize {
        if let Self::Cuda(cards) = self { cards.usable.len() } else { threads }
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
        plan: &Plan,
        threads: usize,
        stop: &'a AtomicBool,
    ) -> Result<Vec<Box<dyn Worker + 'a>>, Error> {
        Ok(match *self {
            Self::Portable(simd) => processors(simd, plan, threads, stop),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => processors(simd, plan, threads, stop),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => processors(simd, plan, threads, stop),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512WithBitCounts(simd) => processors(simd, plan, threads, stop),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => processors(simd, plan, threads, stop),
            Self::Cuda(ref cards) => gpu::workers(&cards.usable, stop)?,
        })
    }
}

fn processors<'a>(
    simd: impl Simd + 'a,
    plan: &Plan,
    threads: usize,
    stop: &'a AtomicBool,
) -> Vec<Box<dyn Worker + 'a>> {
    let (panels, sides) = (Arc::default(), Arc::default());
    let worker = |_| -> Box<dyn Worker> {
        match plan.slides() {
            true => Box::new(Slider::new(simd, Kernel::fastest, Arc::clone(&sides), stop)),
            false => Box::new(Processor::new(simd, Kernel::fastest, Arc::clone(&panels), stop)),
        }
    };
    (0..threads).map(worker).collect()
}
