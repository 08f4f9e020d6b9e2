//! The lesson's page, and videos.

use crate::{Run, assert_refused, command, lopper};
use std::process::Command;

fn probe(file: &str, entries: &str) -> String {
    let arguments =
        ["-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries", entries, file];
    Run::from(Command::new("ffprobe").args(arguments).output().unwrap()).stdout
}

#[test]
fn learn_writes_a_page_and_tree_puts_its_search_in_it() {
    let folder = tempfile::tempdir().unwrap();
    let written = |line: &str| {
        let file = folder.path().join("page.html");
        assert_eq!(lopper(&format!("{line} -o {}", file.display())).code, 0);
        std::fs::read_to_string(file).unwrap()
    };
    let slot = r#"<script id="search" type="application/json">"#;
    assert!(written("learn").contains(&format!("{slot}</script>")));
    let search = r#"{"all":"yes","base":"1","n":"4","numbering":"full","order":"bfs","problem":"queens","prune":"no"}"#;
    assert!(written("tree queens 4 --full --order fifo").contains(&format!("{slot}{search}<")));
    assert_refused("learn -o lesson.pdf", "must end in .html");
}

#[test]
fn a_missing_program_is_named_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let output = command("video queens 4 -o q.mp4").current_dir(&folder).env("PATH", "").output();
    let run = Run::from(output.unwrap());
    assert!(run.code == 2 && run.stderr.contains("apt install ffmpeg"), "{}", run.stderr);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    assert_refused("video queens 4", "-o FILE.mp4");
    assert_refused("video lesson -o lesson.gif", "no sound");
}

#[test]
#[ignore = "needs ffmpeg and espeak-ng"]
fn videos_have_their_frames_sound_and_subtitles() {
    let folder = tempfile::tempdir().unwrap();
    let film = |line: &str, name: &str| {
        let file = format!("{}/{name}", folder.path().display());
        let run = lopper(&format!("video {line} --json -o '{file}'"));
        assert_eq!(run.code, 0, "{}", run.stderr);
        (file, run.json()["seconds"].as_f64().unwrap())
    };
    // Three steps in two seconds, and the last held for two more.
    let (gif, seconds) = film("queens 1", "-a:b.gif");
    assert_eq!((probe(&gif, "stream=codec_name,nb_read_frames").trim(), seconds), ("gif,6", 4.0));
    let decoding = ["-v", "error", "-i", &gif, "-f", "rawvideo", "-pix_fmt", "gray", "-"];
    let pixels = Command::new("ffmpeg").args(decoding).output().unwrap().stdout;
    let frames = Vec::from_iter(pixels.chunks(1280 * 720));
    // A frame for each step, and then one with the result.
    assert_eq!(frames.chunk_by(|a, b| a == b).count(), 4);

    let (mp4, seconds) = film("lesson --slides 1", "lesson.mp4");
    assert_eq!(probe(&mp4, "stream=codec_name"), "h264\naac\nmov_text\n");
    assert!((probe(&mp4, "format=duration").trim().parse::<f64>().unwrap() - seconds).abs() < 0.3);
    let subtitles = Command::new("ffmpeg").args(["-i", &mp4, "-f", "srt", "-"]).output().unwrap();
    assert!(Run::from(subtitles).stdout.contains("choose, explore, and undo"));
}

#[test]
#[cfg(target_os = "linux")]
fn learn_writes_to_the_home_folder_and_never_over_a_file_of_the_user_s() {
    let home = crate::Folder::new();
    let learn = || {
        let output = command("learn --json").env("HOME", home.as_ref()).env("PATH", "").output();
        Run::from(output.unwrap()).json()["file"].as_str().unwrap().to_string()
    };
    let usual = home.path("lopper-lesson.html").display().to_string();
    assert_eq!([learn(), learn()], [usual.clone(), usual]);
    home.write("lopper-lesson.html", "my notes");
    assert!(learn().ends_with("lopper-lesson-2.html"));
    assert_eq!(home.text("lopper-lesson.html"), "my notes");
}
