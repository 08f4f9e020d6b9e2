//! The NVIDIA driver. It is loaded at run time, so that the program also runs where there is none.
#![allow(unsafe_code)]

use super::device::{Device, Kernel};
use super::job::Job;
use super::settings::{LANES, Limits, Settings};
use crate::Error;
use crate::threads::locked;
use cudarc::driver::sys::{
    CUdevice_attribute, CUevent_flags, CUfunction_attribute, is_culib_present,
};
use cudarc::driver::{
    CudaContext, CudaFunction, CudaSlice, CudaStream, DevicePtrMut, DeviceRepr, DriverError,
    LaunchConfig, PushKernelArg,
};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;

/// The kernels, which the driver compiles for the GPU at hand and keeps in its own cache.
pub(super) const PTX: &str = include_str!("kernel/count.ptx");

const OLDEST_CAPABILITY: (i32, i32) = (7, 5);

// SAFETY: `Job` is plain data, laid out as the kernels' own `Job`.
unsafe impl DeviceRepr for Job {}

fn describe(error: DriverError) -> String {
    match error.error_string() {
        Ok(text) => format!("{} ({:?})", text.to_string_lossy(), error.0),
        Err(_) => format!("{:?}", error.0),
    }
}

fn failed(doing: &str) -> impl Fn(DriverError) -> Error {
    move |error| Error::Gpu(format!("{}, while {doing}", describe(error)))
}

#[derive(Clone)]
struct Kernels {
    list_starts: CudaFunction,
    count_units: CudaFunction,
    resident_blocks: u32,
}

type Compiled = Arc<OnceLock<Result<Kernels, DriverError>>>;

/// One GPU.
pub(crate) struct Card {
    context: Arc<CudaContext>,
    pub(super) limits: Limits,
    multiprocessors: u32,
    compiled: Mutex<HashMap<Settings, Compiled>>,
}

impl Card {
    /// Every GPU that can run the kernels, or why there is none.
    pub fn open_all() -> Result<Vec<Arc<Self>>, String> {
        // SAFETY: this loads the driver's library, whose set-up is safe to run at any time. Without
        // the check, the first call to a missing driver would panic.
        if !unsafe { is_culib_present() } {
            return Err("no NVIDIA driver is installed".into());
        }
        let count = CudaContext::device_count().map_err(describe)?;
        let mut reason = String::from("the driver finds no GPU");
        let mut cards = Vec::new();
        for ordinal in 0..count as usize {
            match Self::open(ordinal) {
                Ok(Some(card)) => cards.push(Arc::new(card)),
                Ok(None) => reason = "the GPU's compute capability is below 7.5".into(),
                Err(error) => reason = format!("GPU {ordinal}: {}", describe(error)),
            }
        }
        if cards.is_empty() { Err(reason) } else { Ok(cards) }
    }

    fn open(ordinal: usize) -> Result<Option<Self>, DriverError> {
        use CUdevice_attribute::*;
        let context = CudaContext::new(ordinal)?;
        if context.compute_capability()? < OLDEST_CAPABILITY {
            return Ok(None);
        }
        let read = |attribute| context.attribute(attribute).map(|value| value as u32);
        let limits = Limits {
            per_block: read(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)?,
            per_multiprocessor: read(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)?,
            reserved: read(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK)?,
        };
        let multiprocessors = read(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?;
        Ok(Some(Self { context, limits, multiprocessors, compiled: Mutex::default() }))
    }

    fn kernels(&self, settings: &Settings) -> Result<Kernels, Error> {
        let mut compiled = locked(&self.compiled);
        let kernels = Arc::clone(compiled.entry(*settings).or_default());
        drop(compiled);
        kernels
            .get_or_init(|| self.compile(settings))
            .clone()
            .map_err(failed("loading the kernels"))
    }

    fn compile(&self, settings: &Settings) -> Result<Kernels, DriverError> {
        use CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES as SHARED_BYTES;
        let module = self.context.load_module(settings.specialise(PTX).into())?;
        let count_units = module.load_function("count_units")?;
        let (threads, shared) = (LANES * settings.warps, settings.shared_bytes());
        count_units.set_attribute(SHARED_BYTES, shared as i32)?;
        let blocks = count_units.occupancy_max_active_blocks_per_multiprocessor(
            threads,
            shared as usize,
            None,
        )?;
        let resident_blocks = blocks.max(1) * self.multiprocessors;
        Ok(Kernels {
            list_starts: module.load_function("list_starts")?,
            count_units,
            resident_blocks,
        })
    }
}

pub(super) struct Stream {
    card: Arc<Card>,
    stream: Arc<CudaStream>,
}

impl Stream {
    pub fn new(card: &Arc<Card>) -> Result<Self, Error> {
        let stream = card.context.new_stream().map_err(failed("opening a stream"))?;
        Ok(Self { card: Arc::clone(card), stream })
    }
}

impl Device for Stream {
    type Buffer = CudaSlice<u8>;

    fn limits(&self) -> Limits {
        self.card.limits
    }

    fn compile(&self, settings: &[Settings]) -> Result<(), Error> {
        thread::scope(|scope| {
            for settings in settings {
                // A failure to spawn or to compile shows below, where the work is done again.
                let _ =
                    thread::Builder::new().spawn_scoped(scope, || self.card.kernels(settings).ok());
            }
        });
        settings.iter().try_for_each(|settings| self.card.kernels(settings).map(drop))
    }

    fn resident_blocks(&self, settings: &Settings) -> Result<u32, Error> {
        Ok(self.card.kernels(settings)?.resident_blocks)
    }

    fn allocate(&self, bytes: usize) -> Result<Self::Buffer, Error> {
        self.stream.alloc_zeros(bytes).map_err(failed(&format!("taking {bytes} bytes of memory")))
    }

    fn address(&self, buffer: &mut Self::Buffer) -> u64 {
        buffer.device_ptr_mut(&self.stream).0
    }

    fn upload(&self, from: &[u8], to: &mut Self::Buffer) -> Result<(), Error> {
        self.stream
            .memcpy_htod(from, &mut to.slice_mut(..from.len()))
            .map_err(failed("sending work"))
    }

    fn download(&self, from: &Self::Buffer, to: &mut [u8]) -> Result<(), Error> {
        // Any other way to wait would spin on a core of the processor for days.
        let done = self.stream.record_event(Some(CUevent_flags::CU_EVENT_BLOCKING_SYNC));
        done.and_then(|event| event.synchronize()).map_err(failed("counting"))?;
        self.stream
            .memcpy_dtoh(&from.slice(..to.len()), to)
            .map_err(failed("fetching a result"))?;
        self.stream.synchronize().map_err(failed("fetching a result"))
    }

    fn launch(
        &self,
        kernel: Kernel,
        settings: &Settings,
        blocks: u32,
        job: &Job,
    ) -> Result<(), Error> {
        let kernels = self.card.kernels(settings)?;
        let (function, warps, shared_mem_bytes) = match kernel {
            Kernel::ListStarts => (&kernels.list_starts, 1, 0),
            Kernel::CountUnits => (&kernels.count_units, settings.warps, settings.shared_bytes()),
        };
        let config = LaunchConfig {
            grid_dim: (blocks, 1, 1),
            block_dim: (LANES * warps, 1, 1),
            shared_mem_bytes,
        };
        // SAFETY: each kernel takes one `Job`. Its buffers belong to this stream alone, and are
        // freed in stream order.
        let launched = unsafe { self.stream.launch_builder(function).arg(job).launch(config) };
        launched.map(drop).map_err(failed("launching a kernel"))
    }
}
