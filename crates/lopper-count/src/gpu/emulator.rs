//! A [`Device`] that runs the kernels' source on the processor, through `kernel/emulator.cpp`.
#![allow(unsafe_code)]

use super::device::{Device, Kernel};
use super::job::Job;
use super::settings::{Limits, Settings};
use crate::Error;
use libloading::Library;
use std::process::Command;
use std::sync::{LazyLock, Mutex};

type Launch = unsafe extern "C" fn(bool, *const Settings, u32, u32, *const Job);

/// The emulator's state is global, so one launch runs at a time.
static LIBRARY: LazyLock<Mutex<Library>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let library = folder.path().join("emulator.so");
    let compiled = Command::new("c++")
        .args(["-std=c++17", "-O1", "-shared", "-fPIC", "-D_XOPEN_SOURCE=700", "-o"])
        .arg(&library)
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/src/gpu/kernel/emulator.cpp"))
        .status();
    assert!(compiled.expect("these tests need a C++ compiler called c++").success());
    // SAFETY: the library's set-up only constructs empty vectors.
    Mutex::new(unsafe { Library::new(&library) }.unwrap())
});

pub(super) struct Emulator {
    pub limits: Limits,
    /// The largest buffer that it grants.
    pub memory: usize,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(super) struct Chunk([u8; 16]);

impl Device for Emulator {
    type Buffer = Vec<Chunk>;

    fn limits(&self) -> Limits {
        self.limits
    }

    fn compile(&self, _: &[Settings]) -> Result<(), Error> {
        LazyLock::force(&LIBRARY);
        Ok(())
    }

    fn resident_blocks(&self, _: &Settings) -> Result<u32, Error> {
        Ok(2)
    }

    fn allocate(&self, bytes: usize) -> Result<Self::Buffer, Error> {
        if bytes > self.memory {
            return Err(Error::Gpu("out of memory".into()));
        }
        Ok(vec![Chunk([0xa5; 16]); bytes.div_ceil(16)])
    }

    fn address(&self, buffer: &mut Self::Buffer) -> u64 {
        buffer.as_mut_ptr().expose_provenance() as u64
    }

    fn upload(&self, from: &[u8], to: &mut Self::Buffer) -> Result<(), Error> {
        bytemuck::cast_slice_mut(to)[..from.len()].copy_from_slice(from);
        Ok(())
    }

    fn download(&self, from: &Self::Buffer, to: &mut [u8]) -> Result<(), Error> {
        to.copy_from_slice(&bytemuck::cast_slice(from)[..to.len()]);
        Ok(())
    }

    fn launch(
        &self,
        kernel: Kernel,
        settings: &Settings,
        blocks: u32,
        job: &Job,
    ) -> Result<(), Error> {
        assert!(settings.shared_bytes() <= self.limits.per_block);
        let library = LIBRARY.lock().unwrap();
        let counting = matches!(kernel, Kernel::CountUnits);
        // SAFETY: `launch` has this type, and the job's addresses are those of live buffers.
        unsafe {
            let launch = library.get::<Launch>("launch").unwrap();
            launch(counting, settings, blocks, settings.shared_bytes(), job);
        }
        Ok(())
    }
}
