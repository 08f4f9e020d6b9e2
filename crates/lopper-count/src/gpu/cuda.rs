//! A GPU and its streams, through the NVIDIA driver.
#![allow(unsafe_code)]

use super::device::{Device, Kernel};
use super::driver::{self, Driver, Handle};
use super::job::Job;
use super::settings::{Limits, Settings};
use crate::Error;
use crate::threads::locked;
use std::collections::HashMap;
use std::ffi::{CStr, CString, c_int};
use std::sync::{Arc, Mutex, OnceLock};
use std::{ptr, thread};

/// The kernels, which the driver compiles for the GPU at hand and keeps in its own cache.
pub(super) const PTX: &str = include_str!("kernel/count.ptx");

const OLDEST_CAPABILITY: (u32, u32) = (7, 5);

fn failed(doing: &str) -> impl Fn(String) -> Error {
    move |cause| Error::Gpu(format!("{cause}, while {doing}"))
}

/// The value that a call writes through its first argument.
fn written<T: Default>(call: impl FnOnce(&mut T) -> Result<(), String>) -> Result<T, String> {
    let mut value = T::default();
    call(&mut value).map(|()| value)
}

#[derive(Clone, Copy)]
struct Kernels {
    list_starts: Handle,
    count_units: Handle,
    resident_blocks: u32,
}

type Compiled = Arc<OnceLock<Result<Kernels, String>>>;

/// The GPUs of this machine.
pub(crate) struct Cards {
    pub usable: Vec<Arc<Card>>,
    /// Why each of the others cannot be used.
    pub unused: Vec<String>,
}

impl Cards {
    /// It fails, with the reason, if there is none that can run the kernels.
    pub fn open() -> Result<Self, String> {
        let driver = Driver::get()?;
        // SAFETY: the call only writes the number.
        let count = written(|count| unsafe { driver.device_count(count) })?;
        let mut cards = Self { usable: Vec::new(), unused: Vec::new() };
        for ordinal in 0..count {
            match Card::open(driver, ordinal) {
                Ok(card) => cards.usable.push(Arc::new(card)),
                Err(cause) => cards.unused.push(format!("GPU {ordinal}: {cause}")),
            }
        }
        match (cards.usable.len(), cards.unused.len()) {
            (0, 0) => Err("the driver finds no GPU".into()),
            (0, _) => Err(cards.unused.join("; ")),
            _ => Ok(cards),
        }
    }
}

/// One GPU.
pub(crate) struct Card {
    driver: &'static Driver,
    device: c_int,
    context: Handle,
    pub name: String,
    pub(super) limits: Limits,
    multiprocessors: u32,
    compiled: Mutex<HashMap<Settings, Compiled>>,
}

impl Card {
    fn open(driver: &'static Driver, ordinal: c_int) -> Result<Self, String> {
        // SAFETY: these calls take a device that the driver gave, and write only to what they are lent.
        unsafe {
            let device = written(|device| driver.device(device, ordinal))?;
            let read =
                |which| written(|to| driver.attribute(to, which, device)).map(|it| it as u32);
            let major = read(driver::COMPUTE_CAPABILITY_MAJOR)?;
            if (major, read(driver::COMPUTE_CAPABILITY_MINOR)?) < OLDEST_CAPABILITY {
                return Err("its compute capability is below 7.5".into());
            }
            let mut name = [0; 256];
            driver.device_name(name.as_mut_ptr(), name.len() as c_int - 1, device)?;
            Ok(Self {
                driver,
                device,
                name: CStr::from_bytes_until_nul(&name)
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into(),
                limits: Limits {
                    per_block: read(driver::MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)?,
                    per_multiprocessor: read(driver::MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)?,
                    reserved: read(driver::RESERVED_SHARED_MEMORY_PER_BLOCK)?,
                },
                multiprocessors: read(driver::MULTIPROCESSOR_COUNT)?,
                compiled: Mutex::default(),
                context: written(|context| driver.retain_context(context, device))?,
            })
        }
    }

    /// The driver, with this GPU as the one that the calling thread's calls go to.
    fn bound(&self) -> Result<&'static Driver, String> {
        // SAFETY: the context is retained for as long as the card lives.
        unsafe { self.driver.set_context(self.context) }.map(|()| self.driver)
    }

    fn kernels(&self, settings: &Settings) -> Result<Kernels, Error> {
        let kernels = Arc::clone(locked(&self.compiled).entry(*settings).or_default());
        kernels
            .get_or_init(|| self.compile(settings))
            .clone()
            .map_err(failed("loading the kernels"))
    }

    fn compile(&self, settings: &Settings) -> Result<Kernels, String> {
        let ptx = CString::new(settings.specialise(PTX)).expect("PTX is text");
        let (threads, shared) = (settings.threads() as c_int, settings.shared_bytes());
        let driver = self.bound()?;
        // SAFETY: each string ends in a zero, and the module stays loaded while the context lives.
        unsafe {
            let module = written(|module| driver.load_module(module, ptx.as_ptr()))?;
            let function = |name: &CStr| written(|to| driver.function(to, module, name.as_ptr()));
            let (list_starts, count_units) = (function(c"list_starts")?, function(c"count_units")?);
            driver.set_attribute(
                count_units,
                driver::MAX_DYNAMIC_SHARED_SIZE_BYTES,
                shared as c_int,
            )?;
            let blocks = written(|to| driver.occupancy(to, count_units, threads, shared as usize))?;
            let resident_blocks = blocks.max(1) as u32 * self.multiprocessors;
            Ok(Kernels { list_starts, count_units, resident_blocks })
        }
    }
}

impl Drop for Card {
    fn drop(&mut self) {
        // SAFETY: every stream holds its card, so nothing uses the context now.
        let _ = unsafe { self.driver.release_context(self.device) };
    }
}

/// A stream, and an event with which to wait for it.
struct Queue {
    card: Arc<Card>,
    stream: Handle,
    done: Handle,
}

impl Queue {
    /// Waits for all its work. Any other way to wait would spin on a core of the processor for days.
    fn wait(&self) -> Result<&'static Driver, String> {
        let driver = self.card.bound()?;
        // SAFETY: the stream and the event live as long as `self`.
        unsafe {
            driver.record_event(self.done, self.stream)?;
            driver.wait_for_event(self.done).map(|()| driver)
        }
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        if let Ok(driver) = self.card.bound() {
            // SAFETY: neither is used again, and the driver lets any work of theirs end first.
            let _ =
                unsafe { (driver.destroy_event(self.done), driver.destroy_stream(self.stream)) };
        }
    }
}

/// Device memory, which only one stream uses.
pub(super) struct Buffer {
    queue: Arc<Queue>,
    address: u64,
    bytes: usize,
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: the work that could use it has ended.
        let _ = self.queue.wait().and_then(|driver| unsafe { driver.free(self.address) });
    }
}

pub(super) struct Stream(Arc<Queue>);

impl Stream {
    pub fn new(card: &Arc<Card>) -> Result<Self, Error> {
        // SAFETY: the calls only write their handles.
        let open = |driver: &Driver| unsafe {
            let stream = written(|to| driver.create_stream(to, driver::STREAM_NON_BLOCKING))?;
            let done = written(|to| driver.create_event(to, driver::EVENT_BLOCKING_SYNC))?;
            Ok(Self(Arc::new(Queue { card: Arc::clone(card), stream, done })))
        };
        card.bound().and_then(open).map_err(failed("opening a stream"))
    }
}

impl Device for Stream {
    type Buffer = Buffer;

    fn limits(&self) -> Limits {
        self.0.card.limits
    }

    fn compile(&self, settings: &[Settings]) -> Result<(), Error> {
        let card = &self.0.card;
        thread::scope(|scope| {
            for settings in settings {
                // A failure to spawn or to compile shows below, where the work is done again.
                let _ = thread::Builder::new().spawn_scoped(scope, || card.kernels(settings).ok());
            }
        });
        settings.iter().try_for_each(|settings| card.kernels(settings).map(drop))
    }

    fn resident_blocks(&self, settings: &Settings) -> Result<u32, Error> {
        Ok(self.0.card.kernels(settings)?.resident_blocks)
    }

    fn allocate(&self, bytes: usize) -> Result<Buffer, Error> {
        // SAFETY: the call only writes the address.
        let allocate = |driver: &Driver| written(|to| unsafe { driver.allocate(to, bytes) });
        let address = self.0.card.bound().and_then(allocate);
        let address = address.map_err(failed(&format!("taking {bytes} bytes of memory")))?;
        Ok(Buffer { queue: Arc::clone(&self.0), address, bytes })
    }

    fn address(&self, buffer: &mut Buffer) -> u64 {
        buffer.address
    }

    fn upload(&self, from: &[u8], to: &mut Buffer) -> Result<(), Error> {
        assert!(from.len() <= to.bytes);
        // SAFETY: the buffer has room, and the copy ends before `from` is given back.
        let copy = |driver: &Driver| unsafe {
            driver.upload(to.address, from.as_ptr(), from.len(), self.0.stream)?;
            driver.wait_for_stream(self.0.stream)
        };
        self.0.card.bound().and_then(copy).map_err(failed("sending work"))
    }

    fn download(&self, from: &Buffer, to: &mut [u8]) -> Result<(), Error> {
        assert!(to.len() <= from.bytes);
        let driver = self.0.wait().map_err(failed("counting"))?;
        // SAFETY: the buffer has that many bytes, and the copy ends before `to` is given back.
        let copied = unsafe {
            let begun = driver.download(to.as_mut_ptr(), from.address, to.len(), self.0.stream);
            begun.and_then(|()| driver.wait_for_stream(self.0.stream))
        };
        copied.map_err(failed("fetching a result"))
    }

    fn launch(
        &self,
        kernel: Kernel,
        settings: &Settings,
        blocks: u32,
        job: &Job,
    ) -> Result<(), Error> {
        let (kernels, stream) = (self.0.card.kernels(settings)?, self.0.stream);
        let (function, threads, shared) = match kernel {
            Kernel::ListStarts => (kernels.list_starts, super::settings::LANES, 0),
            Kernel::CountUnits => {
                (kernels.count_units, settings.threads(), settings.shared_bytes())
            }
        };
        let mut arguments = [ptr::from_ref(job).cast_mut().cast()];
        let (arguments, extra) = (arguments.as_mut_ptr(), ptr::null_mut());
        // SAFETY: each kernel takes one `Job`, which the driver copies. Its buffers belong to this stream
        // alone, and wait for it before they are freed.
        let launch = |driver: &Driver| unsafe {
            driver.launch(function, blocks, 1, 1, threads, 1, 1, shared, stream, arguments, extra)
        };
        self.0.card.bound().and_then(launch).map_err(failed("launching a kernel"))
    }
}
