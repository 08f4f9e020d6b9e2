// A stand-in for the NVIDIA driver, which runs the kernels in the emulator. It lets tests reach the
// calls to the driver, and make them fail. scripts/build-ptx.sh checks its functions against
// cuda.h.
//
// MOCK_GPUS is the number of GPUs, of which any after the first fails to open.
// MOCK_FAULT is the error code that a launch returns.

#include <mutex>

#include "emulator.cpp"

#ifndef CUDA_VERSION
enum CUresult : int {};
enum CUdevice_attribute : int {};
enum CUfunction_attribute : int {};
using CUdevice = int;
using CUdeviceptr = unsigned long long;
using CUcontext = void*;
using CUmodule = void*;
using CUfunction = void*;
using CUstream = void*;
using CUevent = void*;
#endif

namespace mock {

struct Function {
    emulator::Settings settings;
    bool counting;
    int shared_bytes;
};

const CUresult SUCCESS = CUresult(0), INVALID_VALUE = CUresult(1), NO_CONTEXT = CUresult(201),
               ECC_ERROR = CUresult(214);

// The real driver keeps a context for each thread, and refuses work from a thread that has none.
thread_local CUcontext current = nullptr;
std::mutex emulating;

CUresult in_context() { return current ? SUCCESS : NO_CONTEXT; }

int setting(const char* name, int otherwise) {
    return getenv(name) ? atoi(getenv(name)) : otherwise;
}

template <class Handle>
CUresult give(Handle* handle, void* value) {
    *handle = Handle(value);
    return in_context();
}

}  // namespace mock

using namespace mock;

extern "C" {

CUresult cuInit(unsigned) { return SUCCESS; }

CUresult cuGetErrorName(CUresult code, const char** name) {
    *name = code == ECC_ERROR ? "CUDA_ERROR_ECC_UNCORRECTABLE" : nullptr;
    return *name ? SUCCESS : INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult code, const char** text) {
    *text = code == ECC_ERROR ? "an ECC error" : nullptr;
    return *text ? SUCCESS : INVALID_VALUE;
}

CUresult cuDeviceGetCount(int* count) { return *count = setting("MOCK_GPUS", 1), SUCCESS; }
CUresult cuDeviceGet(CUdevice* device, int ordinal) { return *device = ordinal, SUCCESS; }

CUresult cuDeviceGetName(char* name, int room, CUdevice) {
    snprintf(name, room, "Emulated <GPU>");
    return SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice) {
    const int known[][2] = {{16, 1}, {75, 9}, {76, 0}, {81, 233472}, {97, 232448}, {111, 1024}};
    for (const auto& [number, own] : known) {
        if (number == int(attribute)) return *value = own, SUCCESS;
    }
    return INVALID_VALUE;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
    *context = CUcontext(&emulating);
    return device == 0 ? SUCCESS : ECC_ERROR;
}

CUresult cuDevicePrimaryCtxRelease_v2(CUdevice) { return SUCCESS; }
CUresult cuCtxSetCurrent(CUcontext context) { return current = context, SUCCESS; }

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
    auto* own = new emulator::Settings;
    const int read = sscanf(static_cast<const char*>(image), "// [%u, %u, %u, %u, %u, %u]",
                            &own->board_size, &own->first_depth, &own->first_parity, &own->warps,
                            &own->table_is_shared, &own->queue_bytes);
    return read == 6 ? give(module, own) : INVALID_VALUE;
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
    const auto* settings = reinterpret_cast<emulator::Settings*>(module);
    return give(function, new Function{*settings, strcmp(name, "count_units") == 0, 0});
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
    reinterpret_cast<Function*>(function)->shared_bytes = value;
    return int(attribute) == 8 ? in_context() : INVALID_VALUE;
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction, int, size_t) {
    return *blocks = 2, in_context();
}

CUresult cuStreamCreate(CUstream* stream, unsigned) { return give(stream, &emulating); }
CUresult cuStreamSynchronize(CUstream) { return in_context(); }
CUresult cuStreamDestroy_v2(CUstream) { return in_context(); }
CUresult cuEventCreate(CUevent* event, unsigned) { return give(event, &emulating); }
CUresult cuEventRecord(CUevent, CUstream) { return in_context(); }
CUresult cuEventSynchronize(CUevent) { return in_context(); }
CUresult cuEventDestroy_v2(CUevent) { return in_context(); }

CUresult cuMemAlloc_v2(CUdeviceptr* address, size_t bytes) {
    return give(address, memset(malloc(bytes), 0xa5, bytes));
}

CUresult cuMemFree_v2(CUdeviceptr address) {
    free(reinterpret_cast<void*>(address));
    return in_context();
}

CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void* from, size_t bytes, CUstream) {
    memcpy(reinterpret_cast<void*>(to), from, bytes);
    return in_context();
}

CUresult cuMemcpyDtoHAsync_v2(void* to, CUdeviceptr from, size_t bytes, CUstream) {
    memcpy(to, reinterpret_cast<void*>(from), bytes);
    return in_context();
}

CUresult cuLaunchKernel(CUfunction function, unsigned blocks, unsigned, unsigned, unsigned threads,
                        unsigned, unsigned, unsigned shared_bytes, CUstream, void** arguments,
                        void**) {
    const auto* own = reinterpret_cast<Function*>(function);
    if (const int fault = setting("MOCK_FAULT", 0)) return CUresult(fault);
    if (threads != LANES * (own->counting ? own->settings.warps : 1)) return INVALID_VALUE;
    if (int(shared_bytes) > own->shared_bytes) return INVALID_VALUE;
    const std::lock_guard<std::mutex> lock(emulating);
    launch(own->counting, &own->settings, blocks, shared_bytes, static_cast<Job*>(arguments[0]));
    return in_context();
}
}
