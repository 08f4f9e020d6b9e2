//! The CUDA back end, through a stand-in for the driver that runs the kernels in the emulator.
#![cfg(target_os = "linux")]

use crate::{Folder, Run};
use std::process::Command;

const MOCK: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../lopper-count/src/gpu/kernel/mock_driver.cpp");

#[test]
fn the_driver_counts_and_each_of_its_faults_gets_a_message() {
    // A toolkit's stub has the shorter name, and must not hide the driver.
    let folder = Folder::with(&[("stub.cpp", r#"extern "C" int cuInit(int) { return 34; }"#)]);
    for (source, library) in [(MOCK, "libcuda.so.1"), ("stub.cpp", "libcuda.so")] {
        let flags =
            ["-std=c++17", "-O1", "-shared", "-fPIC", "-D_XOPEN_SOURCE=700", source, "-o", library];
        assert!(Command::new("c++").args(flags).current_dir(&folder).status().unwrap().success());
    }
    let run = |line: &str, (name, value): (&str, &str)| {
        let mut command = folder.command(&format!("count {line} --backend cuda --json"));
        Run::from(
            command.env("LD_LIBRARY_PATH", folder.as_ref()).env(name, value).output().unwrap(),
        )
    };

    // Each plan's journal is begun on the processor, and finished on the GPU.
    assert_eq!(folder.run("count 12 --plan 1 --checkpoint 1").code, 0);
    assert_eq!(folder.run("count 12 --plan 2 --checkpoint 2").code, 0);
    for plan in ["1", "2"] {
        let journal = folder.read(plan);
        folder.write(plan, &journal[..journal.len() - 4 * 32]);
        let counted = run(&format!("12 --checkpoint {plan}"), ("MOCK_GPUS", "2"));
        assert!(counted.json()["count"] == "14200" && counted.json()["reused"] != 1.0);
        assert!(counted.stderr.contains("warning: counting without GPU 1: an ECC error"));
    }
    assert_eq!(folder.run("merge 2 --report r.html").code, 0);
    assert!(folder.text("r.html").contains("<td>cuda</td><td>Emulated &lt;GPU&gt;</td>"));

    for code in ["214", "226", "721", "915", "31415"] {
        let failed = run("10", ("MOCK_FAULT", code));
        let is_told = failed.stderr.contains("the GPU failed") && failed.stderr.contains(code);
        assert!(failed.code == 2 && is_told, "{}", failed.stderr);
    }
    assert!(run("10", ("MOCK_GPUS", "0")).stderr.contains("the driver finds no GPU"));
}
