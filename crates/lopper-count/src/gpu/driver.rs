//! The functions of the NVIDIA driver that lopper calls, as `cuda.h` declares them.
//!
//! The driver is loaded at run time, so that the program also runs where there is none. Its results
//! are plain integers here, because each new driver adds codes that no enum could know.
#![allow(unsafe_code)]

use libloading::Library;
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::sync::LazyLock;

/// `libcuda.so` is not tried: a toolkit installs a stub of that name, and the driver always has this one.
const LIBRARY: &str = if cfg!(windows) { "nvcuda.dll" } else { "libcuda.so.1" };

/// The address of a context, a module, a function, a stream or an event, which only the driver reads.
pub(super) type Handle = usize;

pub(super) const MULTIPROCESSOR_COUNT: c_int = 16;
pub(super) const COMPUTE_CAPABILITY_MAJOR: c_int = 75;
pub(super) const COMPUTE_CAPABILITY_MINOR: c_int = 76;
pub(super) const MAX_SHARED_MEMORY_PER_MULTIPROCESSOR: c_int = 81;
pub(super) const MAX_SHARED_MEMORY_PER_BLOCK_OPTIN: c_int = 97;
pub(super) const RESERVED_SHARED_MEMORY_PER_BLOCK: c_int = 111;
pub(super) const MAX_DYNAMIC_SHARED_SIZE_BYTES: c_int = 8;
pub(super) const STREAM_NON_BLOCKING: c_uint = 1;
pub(super) const EVENT_BLOCKING_SYNC: c_uint = 1;

/// Declares a field for each function, and a method that calls it and describes any failure.
macro_rules! functions {
    ($($name:ident = $symbol:ident($($argument:ident: $type:ty),*);)*) => {
        pub(super) struct Driver {
            $($name: unsafe extern "system" fn($($type),*) -> c_int,)*
            error_name: Describe,
            error_string: Describe,
            _library: Library,
        }

        impl Driver {
            /// # Safety
            /// The library must be the NVIDIA driver, or one with the same functions.
            unsafe fn of(library: Library) -> Result<Self, libloading::Error> {
                // SAFETY: the types are those of `cuda.h`, and the library lives as long as the pointers.
                unsafe {
                    Ok(Self {
                        $($name: *library.get(stringify!($symbol))?,)*
                        error_name: *library.get("cuGetErrorName")?,
                        error_string: *library.get("cuGetErrorString")?,
                        _library: library,
                    })
                }
            }

            $(
                /// # Safety
                /// The arguments must be as the driver's manual requires.
                #[allow(clippy::too_many_arguments)]
                pub unsafe fn $name(&self, $($argument: $type),*) -> Result<(), String> {
                    // SAFETY: the caller answers for the arguments.
                    self.check(unsafe { (self.$name)($($argument),*) })
                }
            )*
        }
    };
}

type Describe = unsafe extern "system" fn(c_int, &mut *const c_char) -> c_int;

functions! {
    init = cuInit(flags: c_uint);
    device_count = cuDeviceGetCount(count: &mut c_int);
    device = cuDeviceGet(device: &mut c_int, ordinal: c_int);
    device_name = cuDeviceGetName(name: *mut u8, room: c_int, device: c_int);
    attribute = cuDeviceGetAttribute(value: &mut c_int, attribute: c_int, device: c_int);
    retain_context = cuDevicePrimaryCtxRetain(context: &mut Handle, device: c_int);
    release_context = cuDevicePrimaryCtxRelease_v2(device: c_int);
    set_context = cuCtxSetCurrent(context: Handle);
    load_module = cuModuleLoadData(module: &mut Handle, image: *const c_char);
    function = cuModuleGetFunction(function: &mut Handle, module: Handle, name: *const c_char);
    set_attribute = cuFuncSetAttribute(function: Handle, attribute: c_int, value: c_int);
    occupancy = cuOccupancyMaxActiveBlocksPerMultiprocessor(
        blocks: &mut c_int, function: Handle, threads: c_int, shared_bytes: usize
    );
    create_stream = cuStreamCreate(stream: &mut Handle, flags: c_uint);
    wait_for_stream = cuStreamSynchronize(stream: Handle);
    destroy_stream = cuStreamDestroy_v2(stream: Handle);
    create_event = cuEventCreate(event: &mut Handle, flags: c_uint);
    record_event = cuEventRecord(event: Handle, stream: Handle);
    wait_for_event = cuEventSynchronize(event: Handle);
    destroy_event = cuEventDestroy_v2(event: Handle);
    allocate = cuMemAlloc_v2(address: &mut u64, bytes: usize);
    free = cuMemFree_v2(address: u64);
    upload = cuMemcpyHtoDAsync_v2(to: u64, from: *const u8, bytes: usize, stream: Handle);
    download = cuMemcpyDtoHAsync_v2(to: *mut u8, from: u64, bytes: usize, stream: Handle);
    launch = cuLaunchKernel(
        function: Handle, blocks_x: c_uint, blocks_y: c_uint, blocks_z: c_uint,
        threads_x: c_uint, threads_y: c_uint, threads_z: c_uint, shared_bytes: c_uint,
        stream: Handle, arguments: *mut *mut c_void, extra: *mut *mut c_void
    );
}

impl Driver {
    /// The machine's driver, or why it cannot be used.
    pub fn get() -> Result<&'static Self, String> {
        static DRIVER: LazyLock<Result<Driver, String>> = LazyLock::new(|| {
            // SAFETY: a library of this name is the driver, whose set-up is safe to run at any time.
            unsafe {
                let library = Library::new(LIBRARY).map_err(|_| "no NVIDIA driver is installed")?;
                let driver = Driver::of(library).map_err(|_| "the NVIDIA driver is too old")?;
                driver.init(0).map(|()| driver)
            }
        });
        DRIVER.as_ref().map_err(String::clone)
    }

    fn check(&self, code: c_int) -> Result<(), String> {
        let text = |describe: Describe| {
            let mut text = std::ptr::null();
            // SAFETY: on success the driver gives a string of its own that ends in a zero.
            unsafe {
                let is_known = describe(code, &mut text) == 0 && !text.is_null();
                is_known.then(|| CStr::from_ptr(text).to_string_lossy().into_owned())
            }
        };
        if code == 0 {
            return Ok(());
        }
        Err(match text(self.error_string).zip(text(self.error_name)) {
            Some((cause, name)) => format!("{cause} ({name}, error {code})"),
            None => format!("error {code} of the driver"),
        })
    }
}
