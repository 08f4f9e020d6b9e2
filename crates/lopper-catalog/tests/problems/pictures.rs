//! Pictures, by snapshot and by what they contain.
//!
//! After a change to a picture, `INSTA_UPDATE=always cargo test --test problems pictures` writes the
//! snapshots again. Open each one that changed before you commit it: below its header it is a whole file.

use crate::*;
use insta::assert_snapshot;
use lopper::{Order, Ties};
use lopper_catalog::{PROBLEMS, example};
use lopper_view::picture::Palette;
use lopper_view::replay::Replay;
use lopper_view::tree::{self, Figure};
use lopper_view::{Numbering, Recording, StepKind, TableFormat, trace};

/// The texts that an SVG file shows. It must be well formed, and have no size that is not a number.
fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap_or_else(|error| panic!("{error}: {svg}"));
    for attribute in document.descendants().flat_map(|node| node.attributes()) {
        assert!(!["NaN", "inf"].iter().any(|it| attribute.value().contains(it)), "{attribute:?}");
    }
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text()).map(String::from).collect()
}

fn four_queens() -> Recording {
    let options = Options { numbering: Numbering::Full, ..Options::default() };
    queens(4).model("space=permutations").record(&options).unwrap()
}

#[test]
fn the_tree_of_four_queens_in_each_format() {
    let figure = Figure::new(&four_queens(), usize::MAX);
    assert_snapshot!("queens_tree_svg", tree::svg(&figure));
    assert_snapshot!("queens_tree_dot", tree::dot(&figure));
    assert_snapshot!("queens_tree_tex", tree::forest(&figure).unwrap());
    assert_snapshot!("queens_tree_mmd", tree::mermaid(&figure));
    assert_snapshot!("queens_tree_text", tree::outline(&figure).replace('\x1b', "␛"));
}

#[test]
fn trees_with_bounds_with_solution_states_and_with_folds() {
    let svg = |case: Case, settings, options, most| {
        tree::svg(&Figure::new(&case.model(settings).record(&options).unwrap(), most))
    };
    let least_cost = Options { order: Order::LeastCost(Ties::Newest), ..Options::default() };
    let full = Options { order: Order::Fifo, all: true, prune: false, ..Options::default() };
    assert_snapshot!("knapsack_tree_svg", svg(sack(KNAPSACK), "", least_cost, usize::MAX));
    assert_snapshot!("subsets_tree_svg", svg(sum_of_subsets(), "space=variable", full, usize::MAX));
    assert_snapshot!("folded_tree_svg", svg(queens(5), "", Options::default(), 12));
}

#[test]
fn the_strip_and_the_tables_of_four_queens() {
    let recording =
        plain(&queens(4)).record(&Options { boards: true, ..Options::default() }).unwrap();
    assert_snapshot!("queens_strip_svg", trace::strip_svg(&recording));
    assert_snapshot!("queens_strip_text", trace::strip_text(&recording));
    assert_snapshot!("queens_calls_tex", trace::calls(&recording).write(TableFormat::Latex));
    assert_snapshot!("queens_steps_text", trace::steps(&four_queens()).write(TableFormat::Text));
}

#[test]
fn every_tree_shows_the_number_and_the_label_of_each_node() {
    for case in examples() {
        let options = Options { node_limit: Some(60), boards: true, ..Options::default() };
        let recording = plain(&case).record(&options).unwrap();
        let shown = texts(&tree::svg(&Figure::new(&recording, usize::MAX)));
        for node in recording.nodes.iter().skip(1) {
            assert!(shown.contains(&node.id.to_string()), "{node:?}");
            assert!(shown.iter().any(|it| it == node.label), "{node:?}: {shown:?}");
        }
        let captions = texts(&trace::strip_svg(&recording));
        assert!(captions.iter().any(|it| it.starts_with("(a)")), "{captions:?}");
    }
}

/// The snapshot lies in the problem's own folder. It shows the first example halfway to its solution.
#[test]
fn the_scene_of_each_problem() {
    for spec in PROBLEMS {
        let replay = Replay::new(plain(&load(&example(spec.name))), &Options::default()).unwrap();
        let picture = |step| replay.picture(step, None, &Palette::PRINT).file(spec.title);
        let solved = replay.steps_of(&[StepKind::Solution]).next_back().unwrap();
        assert_ne!(picture(0), picture(solved), "{}", spec.name);
        let halfway = picture(solved.div_ceil(2));
        assert!(!texts(&halfway).is_empty(), "{}", spec.name);
        // A problem is a folder of one crate, or else a crate of its own.
        let own_crate = format!("{}/../lopper-{}/src", env!("CARGO_MANIFEST_DIR"), spec.name);
        let folder = format!("../../../lopper-problems/src/{}", spec.name.replace('-', "_"));
        insta::with_settings!({
            snapshot_path => if std::fs::exists(&own_crate).unwrap() { own_crate } else { folder },
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { assert_snapshot!("scene", halfway) });
    }
}
