//! Pictures are read back: the pixels of a PNG, and the text of an SVG or a PDF.

use crate::{Folder, assert_refused};
use std::collections::HashMap;
use std::io::{Cursor, Read};

const TREE: &str = "tree queens 4 --space permutations";

fn written(line: &str, name: &str) -> Vec<u8> {
    let folder = Folder::new();
    let run = folder.run(&format!("{line} -o {name}"));
    assert_eq!(run.code, 0, "{}", run.stderr);
    folder.read(name)
}

fn svg(line: &str) -> String {
    String::from_utf8(written(line, "a.svg")).unwrap()
}

/// The attributes and the text of each element of one kind.
fn elements<'a>(svg: &'a str, name: &str) -> Vec<(&'a str, &'a str)> {
    let element = |rest: &'a str| rest.split('<').next().unwrap().split_once('>').unwrap();
    svg.split(&format!("<{name}")).skip(1).map(element).collect()
}

fn attribute<'a>(attributes: &'a str, name: &str) -> Option<&'a str> {
    attributes.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

fn number(attributes: &str, name: &str) -> f64 {
    attribute(attributes, name).unwrap().parse().unwrap()
}

/// The PNG of a command, addressed in the units of its SVG.
struct Pixels {
    rgba: Vec<u8>,
    width: usize,
    scale: f64,
}

impl Pixels {
    fn of(line: &str, svg: &str) -> Self {
        let mut reader =
            png::Decoder::new(Cursor::new(written(line, "a.PNG"))).read_info().unwrap();
        let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
        let png::OutputInfo { width, height, .. } = reader.next_frame(&mut rgba).unwrap();
        let (root, _) = elements(svg, "svg")[0];
        let scale = f64::from(width) / number(root, "width");
        assert!(scale >= 1.0 && (scale * number(root, "height") - f64::from(height)).abs() <= 1.0);
        Self { rgba, width: width as usize, scale }
    }

    fn at(&self, x: f64, y: f64) -> [u8; 3] {
        let place = (y * self.scale) as usize * self.width + (x * self.scale) as usize;
        self.rgba[4 * place..][..3].try_into().unwrap()
    }
}

#[test]
fn a_png_has_a_queen_on_each_square_of_the_solution() {
    let svg = svg("queens 6");
    let pixels = Pixels::of("queens 6", &svg);
    let (board, _) = elements(&svg, "rect").into_iter().find(|it| it.0.contains(" x=")).unwrap();
    let centre =
        |axis, index| number(board, axis) + number(board, "width") * (index as f64 - 0.5) / 6.0;
    let is_dark =
        |row: usize, column| pixels.at(centre("x", column), centre("y", row) + 3.0)[0] < 128;
    let queens = |row| Vec::from_iter((1..=6).filter(|&column| is_dark(row, column)));
    assert_eq!(Vec::from_iter((1..=6).map(queens)), [[2], [4], [6], [1], [3], [5]]);
}

#[test]
fn a_png_of_a_tree_has_each_node_in_its_colour_and_with_its_number() {
    let svg = svg(TREE);
    let pixels = Pixels::of(TREE, &svg);
    let nodes = elements(&svg, "rect").into_iter().map(|(attributes, _)| attributes);
    let nodes = Vec::from_iter(nodes.filter(|it| attribute(it, "height") == Some("32")));
    assert_eq!(nodes.len(), 16);
    for node in nodes {
        let (x, y) = (number(node, "x") + number(node, "width") / 2.0, number(node, "y"));
        let fill @ [red, green, blue] = pixels.at(x, y + 5.0);
        assert_eq!(attribute(node, "fill"), Some(&*format!("#{red:02x}{green:02x}{blue:02x}")));
        assert!((-6..=6).any(|by| pixels.at(x + f64::from(by), y + 16.0) != fill), "{node}");
    }
}

#[test]
fn an_svg_numbers_the_steps_of_a_tour() {
    let svg = svg("knight 5x5");
    let steps = Vec::from_iter(elements(&svg, "text").into_iter().map(|(_, text)| text));
    assert!((6..=25).all(|step| steps.iter().filter(|&&it| it == step.to_string()).count() == 1));
    assert_refused("queens 6 -o q.txt", "must end in .svg");
}

/// The text that a PDF draws, by way of each font's map from its glyphs to Unicode.
fn text_of_pdf(pdf: &[u8]) -> String {
    let inflated = |start: usize| {
        let mut bytes = Vec::new();
        flate2::read::ZlibDecoder::new(&pdf[start + 7..]).read_to_end(&mut bytes).ok()?;
        String::from_utf8(bytes).ok()
    };
    let streams = Vec::from_iter(memchr::memmem::find_iter(pdf, "stream\n").filter_map(inflated));
    let hex = |digits: &[u8]| u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
    let entry = |line: &str| {
        let (glyph, text) = line.strip_prefix('<')?.strip_suffix('>')?.split_once("> <")?;
        let units = text.as_bytes().chunks(4).map(hex).collect::<Option<Vec<_>>>()?;
        Some((hex(glyph.as_bytes())?, String::from_utf16(&units).ok()?))
    };
    let maps = streams.iter().filter(|stream| stream.contains("beginbfchar"));
    let fonts: Vec<HashMap<_, _>> = maps.map(|it| it.lines().filter_map(entry).collect()).collect();
    // Each glyph is drawn by itself, as in `/f0 22 Tf 1 0 0 -1 0 0 Tm(\000\001)Tj`.
    let glyph = |line: &str| {
        let font: usize = line.split_once("/f")?.1.split(' ').next()?.parse().ok()?;
        let code = match line.split_once(r"Tm(\000")?.1.strip_suffix(")Tj")?.as_bytes() {
            [b'\\', named @ (b'b' | b't' | b'n' | b'f' | b'r')] => {
                8 + b"btn fr".iter().position(|it| it == named)? as u16
            }
            [b'\\', plain] | [plain] => u16::from(*plain),
            octal => u16::from_str_radix(str::from_utf8(&octal[1..]).ok()?, 8).ok()?,
        };
        Some(fonts[font][&code].as_str())
    };
    streams.iter().flat_map(|stream| stream.lines()).filter_map(glyph).collect()
}

#[test]
fn a_pdf_has_all_the_text_of_the_svg() {
    let shown: String = elements(&svg(TREE), "text").into_iter().map(|(_, text)| text).collect();
    assert!(shown.starts_with("4-Queens") && shown.contains("x4 = 3"), "{shown}");
    assert_eq!(text_of_pdf(&written(TREE, "a.pdf")), shown);
}

fn words(svg: &str) -> Vec<&str> {
    elements(svg, "text").into_iter().map(|(_, text)| text).collect()
}

fn drawn(folder: &Folder, line: &str) -> String {
    let run = folder.run(&format!("{line} -o a.svg"));
    assert_eq!(run.code, 0, "{}", run.stderr);
    folder.text("a.svg")
}

#[test]
fn an_exam_paper_gives_nothing_away_in_any_format() {
    let folder = Folder::new();
    folder.write("jobs", "5 1 1\n10 3 2\n6 2 1\n3 1 1");
    let tree = "tree jobs jobs --order bfs";
    let key = drawn(&folder, tree);
    for legend in ["infeasible (×): 4", "bounded (B): 4", "optimum: 1"] {
        assert!(words(&key).contains(&legend), "{legend}");
    }
    let paper = drawn(&folder, &format!("{tree} --blank --no-caption"));
    let (bounds, labels): (Vec<_>, Vec<_>) =
        words(&paper).into_iter().partition(|it| *it == "ĉ = ___, u = ___");
    assert!(
        bounds.len() == 13 && labels.len() == 12 && labels.iter().all(|it| it.ends_with(" = ___"))
    );
    for extension in ["svg", "dot", "tex", "mmd", "txt"] {
        assert_eq!(folder.run(&format!("{tree} --blank --instance -o b.{extension}")).code, 0);
        let text = folder.text(&format!("b.{extension}"));
        assert!(text.contains("penalty 10"), "{extension}");
        assert!(
            ["Found", "optimum", "cannot improve", "= 19"].iter().all(|it| !text.contains(it)),
            "{text}"
        );
    }
    let shown = drawn(&folder, &format!("{tree} --hide-killed --no-caption"));
    assert_eq!(words(&shown).iter().filter(|it| it.starts_with("ĉ")).count(), 5);
    let every = drawn(&folder, "tree jobs jobs --all --blank --instance");
    assert!(!every.contains("least cost,") && !every.contains("so far"), "{every}");
    let full = svg("tree queens 4 --space permutations --full --blank");
    assert_eq!(words(&full).iter().filter(|it| it.ends_with(" = ___")).count(), 64);
    assert_refused("tree queens 4 --blank --json", "changes a drawing");
}

#[test]
fn a_reader_s_own_blank_flag_keeps_its_meaning() {
    let folder = Folder::new();
    folder.write("exams", "student,exam\nAda,Art\n,Bio");
    assert!(words(&drawn(&folder, "tree timetable exams --blank above")).contains(&"Bio = 2"));
    for line in [
        "tree --blank timetable exams --blank above",
        "tree timetable exams --blank above --blank-labels",
    ] {
        assert!(words(&drawn(&folder, line)).contains(&"Bio = ___"), "{line}");
    }
}

#[test]
fn a_wide_tree_is_folded_to_fit_a_page_and_keeps_one_answer_in_view() {
    let folder = Folder::new();
    let edges = (1..=8).flat_map(|to| (1..to).map(move |from| format!("{from} {to}\n")));
    folder.write("graph", String::from_iter(edges));
    let width = |svg: &str| number(elements(svg, "svg")[0].0, "width");
    let folded = drawn(&folder, "tree hamilton graph --all");
    assert!(width(&folded) <= 1700.0 && words(&folded).contains(&"x8 = 8"));
    assert!(width(&drawn(&folder, "tree hamilton graph --all --draw 400")) > 5000.0);
    assert!(!svg("tree queens 4 --space permutations --full").contains("folded"));
}

#[test]
fn a_colouring_is_drawn_on_its_graph_at_each_step_in_colours_that_differ() {
    let folder = Folder::new();
    let edges = (1..=14).flat_map(|to| (1..to).map(move |from| format!("{from} {to}\n")));
    folder.write("graph", String::from_iter(edges));
    let strip = drawn(&folder, "trace color graph --colors 14 --format boards");
    let fills =
        Vec::from_iter(elements(&strip, "circle").into_iter().map(|it| attribute(it.0, "fill")));
    assert_eq!(fills.len(), 14 * 14);
    assert_eq!(std::collections::HashSet::<_>::from_iter(&fills[13 * 14..]).len(), 14);
}
