//! What the host needs of a GPU. The NVIDIA driver provides it, and so does the tests' emulator.

use super::job::Job;
use super::settings::{Limits, Settings};
use crate::Error;

#[derive(Clone, Copy, Debug)]
pub(super) enum Kernel {
    ListStarts,
    CountUnits,
}

/// A queue of work on a GPU, or on the emulator of one. Its calls take effect in order.
pub(super) trait Device: Send {
    type Buffer: Send;

    fn limits(&self) -> Limits;
    /// Builds the kernels for all these settings, so that later calls find them ready.
    fn compile(&self, settings: &[Settings]) -> Result<(), Error>;
    /// How many blocks of [`Kernel::CountUnits`] can run at once.
    fn resident_blocks(&self, settings: &Settings) -> Result<u32, Error>;
    /// Its address is a multiple of 16.
    fn allocate(&self, bytes: usize) -> Result<Self::Buffer, Error>;
    fn address(&self, buffer: &mut Self::Buffer) -> u64;
    fn upload(&self, from: &[u8], to: &mut Self::Buffer) -> Result<(), Error>;
    /// Waits for all earlier work.
    fn download(&self, from: &Self::Buffer, to: &mut [u8]) -> Result<(), Error>;
    /// Every address in `job` must lie in a live buffer that has the room `job` implies.
    fn launch(
        &self,
        kernel: Kernel,
        settings: &Settings,
        blocks: u32,
        job: &Job,
    ) -> Result<(), Error>;
}

/// Device memory that grows to what is asked of it.
pub(super) struct Store<D: Device> {
    buffer: Option<D::Buffer>,
    pub bytes: usize,
}

impl<D: Device> Store<D> {
    pub const EMPTY: Self = Self { buffer: None, bytes: 0 };

    pub fn reserve(&mut self, device: &D, bytes: usize) -> Result<&mut D::Buffer, Error> {
        let buffer = match self.buffer.take().filter(|_| bytes <= self.bytes) {
            Some(buffer) => buffer,
            None => {
                self.bytes = (bytes + bytes / 4).max(16);
                device.allocate(self.bytes)?
            }
        };
        Ok(self.buffer.insert(buffer))
    }

    pub fn address(&mut self, device: &D, bytes: usize) -> Result<u64, Error> {
        Ok(device.address(self.reserve(device, bytes)?))
    }
}
